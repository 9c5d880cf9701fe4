"""Keeps the platform's gradebook the same as the course's, by sending whatever differs."""
