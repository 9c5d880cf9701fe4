"""Courses, their teachers and their rosters.

Students claim a place on the roster, and a teacher approves. Marks belong to the place.
"""
