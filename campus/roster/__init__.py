"""Keeps a course's roster in step with the platform's. What is in doubt waits for the teacher."""
