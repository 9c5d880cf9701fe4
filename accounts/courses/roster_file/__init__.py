"""Reads a class list, however it was saved, and knows what a DNI says about a group."""

from accounts.courses.roster_file.fields import FIELDS
from accounts.courses.roster_file.ids import group_of, normalise_id
from accounts.courses.roster_file.reader import MAX_STUDENTS, Roster, Student, read_roster

__all__ = ["FIELDS", "MAX_STUDENTS", "Roster", "Student", "group_of", "normalise_id", "read_roster"]
