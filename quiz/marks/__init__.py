"""Marks from quizzes: the formula, corrections and the gradebook.
It also fills the grading spreadsheet."""
