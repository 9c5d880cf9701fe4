"""A search that finds "Núñez" by "nunez", the same on SQLite and PostgreSQL."""

import re
from collections import defaultdict
from functools import cache

from django.db.models import Q
from django.db.models.lookups import Regex

from documents.text import fold

LOOKUP = "folded"
LONGEST_WORD = 100
MOST_WORDS = 10
# Latin, Greek and Cyrillic letters lie below this.
_LAST_LETTER = 0x1FFF
_ACCENTS_APART = "[\u0300-\u036f]*"


class Folded(Regex):
    """As `icontains`, but blind to accents too.

    It is a regular expression since SQLite has no `unaccent`, and only an owner of the database
    can add it to PostgreSQL.
    """

    def get_prep_lookup(self) -> str:
        return _pattern(fold(self.rhs)[:LONGEST_WORD])


def every_word(sought: str, *fields: str) -> Q:
    """Each word is in one of the fields. With no word, nothing matches."""
    words = sought.replace(",", " ").split()[:MOST_WORDS]
    anywhere = (
        Q(*((f"{field}__{LOOKUP}", word) for field in fields), _connector=Q.OR) for word in words
    )
    return Q(*anywhere) or Q(pk__in=[])


def _pattern(folded: str) -> str:
    spellings, pieces = _spellings(), []
    for index, letter in enumerate(folded):
        letters = spellings.get(letter)
        piece = f"[{letters}]" if letters else re.escape(letter)
        # "ß" and "œ" stand for two: each matches the first, and lets the second be missing.
        if both := spellings.get(folded[index : index + 2]) if folded[index + 1 :] else None:
            piece = f"(?:{piece}|[{both}])"
        if both := spellings.get(folded[index - 1 : index + 1]) if index else None:
            piece = f"(?:{piece}|(?<=[{both}]))"
        pieces.append(piece)
    return _ACCENTS_APART.join(pieces)


@cache
def _spellings() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(_LAST_LETTER))):
        found[fold(letter)] += letter
    return dict(found)
