"""Simulated students, so that a teacher can try a whole quiz alone."""

from classroom.hall.rehearsing import ALIASES
from quiz.rehearsal.students import answer_given, next_moves, pace

__all__ = ["ALIASES", "answer_given", "next_moves", "pace"]
