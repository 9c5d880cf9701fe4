"""Changes to a course. Each is one transaction, which holds the course's row."""
