"""The live engine that every game runs on: seats, moves, deadlines, bots and views.
It knows no game: each game registers itself."""

import old_names  # noqa: F401
