"""Homework: a set of questions or a practice goal, which students do by a date."""
