"""A course's term list: reading it, editing it and printing its cards.
A topic is closed to students until the teacher opens it."""
