"""Simulated students, so that a teacher can try a whole quiz alone."""

from quiz.rehearsal.students import ALIASES, answer_given, next_moves, pace

__all__ = ["ALIASES", "answer_given", "next_moves", "pace"]
