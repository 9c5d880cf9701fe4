from typing import Annotated

from msgspec import Meta

from classroom.bank import content
from polls.rules.state import Votes
from tables.rules import Absence, Action, Seat

MOST_SEATS = 12_000
MOST_QUESTIONS = 200
LONGEST_CLOCK = 3600  # seconds


# Students


class CheckIn(Action, frozen=True):
    code: Annotated[str, Meta(max_length=200)]


class Answer(Action, frozen=True, omit_defaults=True):
    text: str = ""
    picks: tuple[int, ...] = ()
    # For an anonymous question: a secret of the phone's own, with which it can change its answer.
    ballot: Annotated[str, Meta(max_length=64)] = ""


# The teacher


class Tick(Action, frozen=True):
    seat: Annotated[int, Meta(ge=0, le=MOST_SEATS)]
    present: bool = True


class TickEveryone(Action, frozen=True):
    pass


class Ask(Action, frozen=True, omit_defaults=True):
    """What is left out is the next question, as the poll has it."""

    question: int | None = None
    anonymous: bool | None = None
    seconds: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] | None = None


class MoreTime(Action, frozen=True):
    pass


class ShowSpread(Action, frozen=True):
    """Closes the question."""


class AskAgain(Action, frozen=True):
    pass


class Reveal(Action, frozen=True):
    pass


class ShowStandings(Action, frozen=True):
    pass


class LetThrough(Action, frozen=True):
    """With no ids, every free text that has come and has not been held back."""

    ids: tuple[str, ...] = ()


class HoldBack(Action, frozen=True):
    ids: tuple[str, ...]


class Pause(Action, frozen=True):
    pass


class Resume(Action, frozen=True):
    pass


class Undo(Action, frozen=True):
    pass


class End(Action, frozen=True):
    pass


class Simulate(Action, frozen=True):
    """Lets a rehearsal's students do their next thing."""


# Made by the clock, by a service, or from one of the above with what the database knows


class Arrive(Action, frozen=True):
    group: int | None


class Roll(Action, frozen=True):
    come: tuple[tuple[Seat, int | None], ...] = ()  # each with its group
    gone: tuple[Seat, ...] = ()


class Add(Action, frozen=True):
    """The poll has one more question."""


class Open(Action, frozen=True):
    question: int
    anonymous: bool
    limit: int


class Give(Action, frozen=True):
    answer: content.Answer


class Cast(Action, frozen=True, omit_defaults=True):
    """An anonymous answer. Only `first` reaches the rules and the log."""

    first: bool
    ballot: str = ""
    answer: content.Answer | None = None


class Score(Action, frozen=True):
    """Shows the key."""

    gains: dict[Seat, int]


class Rescore(Action, frozen=True):
    """After a correction."""

    points: dict[Seat, int]


class Restore(Action, frozen=True):
    votes: Votes
    cast: int
    points: dict[Seat, int]


class TimeUp(Action, frozen=True):
    pass


class WindUp(Action, frozen=True):
    """The table is being closed."""


class Pretend(Action, frozen=True):
    """What simulated students do."""

    moves: tuple[tuple[Seat, Arrive | Give | Cast], ...]


SENT = (
    *(CheckIn, Answer, Tick, TickEveryone, Ask, MoreTime, ShowSpread, AskAgain, Reveal),
    *(ShowStandings, LetThrough, HoldBack, Pause, Resume, Undo, End, Simulate),
)
INNER = (
    *(Arrive, Roll, Add, Open, Give, Cast, Score, Rescore, Restore),
    *(TimeUp, WindUp, Pretend, Absence),
)
