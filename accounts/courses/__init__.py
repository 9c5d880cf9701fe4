"""Courses, their teachers and their rosters.
A student claims a place on a roster, and marks stay with the place."""
