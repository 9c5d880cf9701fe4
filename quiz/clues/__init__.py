"""Judges a clue word as a teacher would: refuses what is sure, and flags what is suspect.
It works offline and is free of Django, but for `wording`."""

from quiz.clues.checker import check, override_key, warm_up
from quiz.clues.verdicts import Card, Check, Reason, Verdict

__all__ = ["Card", "Check", "Reason", "Verdict", "check", "override_key", "warm_up"]
