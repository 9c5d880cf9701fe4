"""The class quiz: a word-clue game that a whole hall plays for marks.
It holds the clue checker, the printed cards and the formula of its marks."""

import old_names  # noqa: F401
