from typing import Annotated

from msgspec import Meta

from modulopoly.edition import LONGEST_CHOICE
from tables.rules import Absence, Action, Seat


class PickPawn(Action, frozen=True):
    pawn: int


class Roll(Action, frozen=True):
    pass


class Buy(Action, frozen=True):
    pass


class Decline(Action, frozen=True):
    """Leaves a module, or a Chance card that is a choice."""


class PlayCard(Action, frozen=True):
    target: Seat | None = None


class Answer(Action, frozen=True):
    text: Annotated[str, Meta(max_length=LONGEST_CHOICE)]


class CheckedAnswer(Action, frozen=True):
    """An Answer with the matcher's verdict, so that a better matcher changes no replay."""

    text: str
    matches: bool


class AskChoices(Action, frozen=True):
    pass


class Choose(Action, frozen=True):
    choice: int


class Judge(Action, frozen=True):
    right: bool


class SitExam(Action, frozen=True):
    pass


class RollFrom(Action, frozen=True):
    """After a failed exam: goes to a Chance square and rolls from there."""

    square: int


class Recall(Action, frozen=True):
    """A bot's answer. It cannot read the card, so chance decides whether it knows."""

    percent: int


class TimeUp(Action, frozen=True):
    pass


class Withdraw(Action, frozen=True):
    """Sets which questions are out of the game, because their topic is closed."""

    questions: tuple[int, ...]


PEOPLES_ACTIONS = (
    *(PickPawn, Roll, Buy, Decline, PlayCard),
    *(Answer, AskChoices, Choose, Judge, SitExam, RollFrom),
)
INNER_ACTIONS = (CheckedAnswer, Recall, TimeUp, Withdraw, Absence)
