"""Carries a course into a new one: as a copy for next year, or as a file for a colleague.
Each app says what it brings in a `carrying.py` of its own. No person, answer or mark travels."""
