"""What a teacher sees first: what is next, what was not understood, and who is falling behind."""
