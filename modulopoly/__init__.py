"""Modulopoly, the board game of CPNV, live and as a box to print.
An edition is data that a teacher edits."""

import old_names  # noqa: F401
