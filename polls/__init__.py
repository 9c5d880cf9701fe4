"""Polls: a live run of the bank's questions, which the whole class answers from its phones.
They are played in a hall, and give marks through `classroom.activities`."""
