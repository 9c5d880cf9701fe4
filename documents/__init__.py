"""Reads users' tabular files, sets PDF fonts and pages, and fills spreadsheets.
It knows nothing of courses or games."""
