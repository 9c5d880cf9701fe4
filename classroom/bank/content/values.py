"""A question as a value. Activities and move logs store it, so fields are only ever added."""

from decimal import Decimal
from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    CHOICE = "choice"
    SEVERAL = "several"
    TEXT = "text"
    NUMBER = "number"
    MATCHING = "matching"
    ORDERING = "ordering"
    OPINION = "opinion"
    OPEN = "open"

    @property
    def is_scored(self) -> bool:
        return self not in (Kind.OPINION, Kind.OPEN)

    @property
    def is_typed(self) -> bool:
        return self in (Kind.TEXT, Kind.NUMBER, Kind.OPEN)


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Choice(Value, frozen=True):
    text: str
    right: bool = False
    # What it earns in a `choice` question although it is not right: from 0, and less than 1.
    share: Decimal | None = None


class Pair(Value, frozen=True):
    prompt: str  # empty for a spare match, which belongs to none
    match: str


class Scale(Value, frozen=True):
    low: int
    high: int
    low_label: str = ""
    high_label: str = ""


class Figure(Value, frozen=True):
    key: str  # of one of the course's pictures
    description: str = ""
    width: int = 0
    height: int = 0


class Content(Value, frozen=True):
    """Texts are Markdown, but for typed answers, a scale's labels and a picture's description."""

    kind: Kind
    text: str
    picture: Figure | None = None
    explanation: str = ""
    # choice, several and opinion. An ordering's items, in the right order.
    choices: tuple[Choice, ...] = ()
    pairs: tuple[Pair, ...] = ()
    # Of choices, or a matching's prompts. Matches and an ordering's items are always shuffled.
    shuffle: bool = True
    # text: the key and then the other right answers; and those known to be wrong.
    accepted: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    number: Decimal | None = None
    tolerance: Decimal | None = None
    scale: Scale | None = None  # an opinion's, in place of choices
    wall: bool = False  # open answers are shown whole, and not as a word cloud

    @property
    def prompts(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.prompt]

    @property
    def options(self) -> list[str]:
        """What a stored answer's numbers stand for. A change of key leaves them in place."""
        if self.scale:
            return [str(point) for point in range(self.scale.low, self.scale.high + 1)]
        if self.kind is Kind.MATCHING:
            return sorted({pair.match for pair in self.pairs})
        texts = [choice.text for choice in self.choices]
        return sorted(texts) if self.kind is Kind.ORDERING else texts
