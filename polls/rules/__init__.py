"""A poll's rules. People and questions are numbers here: names, texts and keys stay outside."""

from polls.rules.audiences import view
from polls.rules.moves import apply, deadline, is_over, setup, turn, waiting_on
from polls.rules.offers import legal

__all__ = ["apply", "deadline", "is_over", "legal", "setup", "turn", "view", "waiting_on"]
