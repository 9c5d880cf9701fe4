"""Puts marks into a teacher's own gradebook: finds its columns, matches its rows, and reports."""
