"""A student practises a course's open terms alone, on a schedule from FSRS.

It earns a few credits a day, and never changes a mark.
"""
