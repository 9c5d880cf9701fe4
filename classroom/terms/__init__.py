"""A course's term list: reading it and editing it.
A topic is closed to students until the teacher opens it."""
