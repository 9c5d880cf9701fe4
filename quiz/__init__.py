"""The class quiz: a word-clue game that a whole hall plays for marks.
Its sub-apps hold the term lists, the marks and solo practice."""
