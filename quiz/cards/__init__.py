"""The printed cards: four to an A4 page, ordered by topic, made for a black-and-white printer."""

from quiz.cards.sheets import cards_pdf

__all__ = ["cards_pdf"]
