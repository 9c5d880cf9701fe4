"""What a student sees first: what to do now, and then their week."""
