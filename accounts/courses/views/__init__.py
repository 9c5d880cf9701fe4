"""The pages of a course, and those that lead into one."""
