"""¡Toma 6!, Wolfgang Kramer's card game, for 2 to 10 seats.
It comes with three bots and a review of each game."""
