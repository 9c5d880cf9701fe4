"""Students' teams for a programming project, each with an account that its bot plays from."""
