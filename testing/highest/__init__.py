"""A tiny game: each player stakes on a secret number, and the highest that nobody shares wins.
It is the example in docs/adding-a-game.md, and the engine's tests play it."""
