from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True)
class Card:
    term: str
    expansion: str = ""
    description: str = ""
    forbidden: Sequence[str] = ()
    # The teacher's last word: {word: is it allowed}.
    overrides: Mapping[str, bool] = field(default_factory=dict)


class Verdict(StrEnum):
    OK = "ok"
    SUSPECT = "suspect"
    REFUSED = "refused"


class Reason(StrEnum):
    FAIR = "fair"
    FROM_DESCRIPTION = "from_description"
    ALLOWED_BY_TEACHER = "allowed_by_teacher"
    REFUSED_BY_TEACHER = "refused_by_teacher"
    LIKE_REFUSED = "like_refused"
    NOT_ONE_WORD = "not_one_word"
    TOO_LONG = "too_long"
    TOO_MANY = "too_many"
    IN_TERM = "in_term"
    IN_EXPANSION = "in_expansion"
    FORBIDDEN = "forbidden"
    DERIVED = "derived"
    TRANSLATED = "translated"
    INITIALS = "initials"
    REPEATED = "repeated"
    LIKE_EARLIER = "like_earlier"
    THIRD_OF_DESCRIPTION = "third_of_description"


@dataclass(frozen=True)
class Check:
    verdict: Verdict
    reason: Reason
    about: str = ""  # the word of the card, or the earlier clue, that the reason speaks of
