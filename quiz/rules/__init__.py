"""The quiz's rules. People and terms are numbers here: their names and texts stay outside."""

from quiz.rules.audiences import view
from quiz.rules.moves import apply, deadline, is_over, setup, turn, waiting_on
from quiz.rules.offers import legal

__all__ = ["apply", "deadline", "is_over", "legal", "setup", "turn", "view", "waiting_on"]
