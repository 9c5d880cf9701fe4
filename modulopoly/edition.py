"""An edition is data: the board, the amounts and the two decks. This is also its file's shape."""

from enum import StrEnum
from hashlib import sha256
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

SMALLEST_NOTE = 50
# A sixth of the bank is more than this, so somebody can always pay and no game gets stuck.
LARGEST_AMOUNT = 5000
LONGEST_MOVE = 3
MOST_EFFECTS = 3
MOST_CHANCE_CARDS = 60
MOST_QUESTIONS = 5000
MOST_CHOICES = 8
# Room for a term's expansion and all its accepted answers.
MOST_SPELLINGS = 21
LONGEST_TITLE = 80
LONGEST_NAME = 30
LONGEST_CHANCE_TEXT = 160
LONGEST_QUESTION = 1000
LONGEST_CHOICE = 200

Points = Annotated[int, Meta(ge=0, le=LARGEST_AMOUNT, multiple_of=SMALLEST_NOTE)]
Reward = Annotated[int, Meta(ge=SMALLEST_NOTE, le=LARGEST_AMOUNT, multiple_of=SMALLEST_NOTE)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Module(Data, frozen=True):
    name: Name
    subject: Annotated[str, Meta(max_length=LONGEST_NAME)]
    price: Points


class Side(Data, frozen=True):
    name: Name
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7)]
    modules: tuple[Module, Module, Module, Module]


class Amounts(Data, frozen=True):
    start: Points = 500
    unaided: Reward = 500
    helped: Reward = 250
    exam: Points = 1000

    def __post_init__(self) -> None:
        if self.helped > self.unaided:
            raise ValueError("`helped` may not be more than `unaided`")


class Board(Data, frozen=True):
    sides: tuple[Side, Side, Side, Side]
    amounts: Amounts


class Kind(StrEnum):
    GAIN = "gain"
    LOSE = "lose"
    GIVE = "give"
    TAKE = "take"
    MISS_TURN = "miss_turn"
    SEND_TO_START = "send_to_start"
    PROTECTION = "protection"
    ROLL_AGAIN = "roll_again"
    MOVE = "move"
    QUESTION = "question"


WITH_POINTS = (Kind.GAIN, Kind.LOSE, Kind.GIVE, Kind.TAKE)
# These carry the turn on, so a card has one at most, and it comes last.
SEQUELS = (Kind.ROLL_AGAIN, Kind.MOVE, Kind.QUESTION)


def amount_suits(kind: Kind, amount: int) -> bool:
    if kind in WITH_POINTS:
        return 0 < amount <= LARGEST_AMOUNT and amount % SMALLEST_NOTE == 0
    return 0 < abs(amount) <= LONGEST_MOVE if kind is Kind.MOVE else amount == 0


class Effect(Data, frozen=True, omit_defaults=True):
    kind: Kind
    amount: int = 0  # points, or squares (negative for backwards)

    def __post_init__(self) -> None:
        if not amount_suits(self.kind, self.amount):
            raise ValueError(f"`{self.kind}` cannot have the amount {self.amount}")


class ChanceCard(Data, frozen=True, omit_defaults=True):
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_CHANCE_TEXT)]
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=MOST_EFFECTS)]
    optional: bool = False

    def __post_init__(self) -> None:
        if any(effect.kind in SEQUELS for effect in self.effects[:-1]):
            raise ValueError("only the last effect may be `roll_again`, `move` or `question`")

    @property
    def fingerprint(self) -> str:
        """A card has no id, and its place changes when an earlier one is removed."""
        return sha256(json.encode(self)).hexdigest()[:16]


ChanceDeck = Annotated[tuple[ChanceCard, ...], Meta(min_length=1, max_length=MOST_CHANCE_CARDS)]


class Question(Data, frozen=True, omit_defaults=True):
    question: str
    choices: tuple[str, ...]
    answer: str
    also: tuple[str, ...] = ()  # other ways to type the answer
    topic: str = ""
    from_term: bool = False  # the answer is a term, and the question its description
    in_order: bool = False  # its choices are never shuffled


class Edition(Data, frozen=True, kw_only=True):
    format: Literal["modulopoly/1"] = "modulopoly/1"
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
    language: Literal["en", "es", "fr"]
    board: Board
    chance: ChanceDeck
    questions: Annotated[tuple[Question, ...], Meta(max_length=MOST_QUESTIONS)]
