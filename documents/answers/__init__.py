"""The one judge of typed answers, in English, Spanish and French. Free of Django."""

from documents.answers.judging import Judgement, Verdict, judge, matches

__all__ = ["Judgement", "Verdict", "judge", "matches"]
