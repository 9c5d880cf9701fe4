"""Reads a term list from JSON, a table, a Moodle glossary, Quizlet or Anki, and writes it back."""

from classroom.terms.term_file.entries import MAX_TERMS, Entry, TermList, export_terms
from classroom.terms.term_file.fields import FIELDS
from classroom.terms.term_file.reader import read_terms

__all__ = ["FIELDS", "MAX_TERMS", "Entry", "TermList", "export_terms", "read_terms"]
