from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from quiz.marks.formula import Outcome, Points, Scale, todays_scale
from tables.rules import Milliseconds, Seat

Group = Literal[0, 1]
GROUPS: tuple[Group, Group] = (0, 1)
ABSENT = "."
MOST_TURNS_SET = 50
LEAST_WRITING_SECONDS, MOST_WRITING_SECONDS = 20, 600


def other(group: Group) -> Group:
    return GROUPS[1 - group]


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Options(Value, frozen=True, forbid_unknown_fields=True):
    phones: bool = True
    # New representatives after so many turns, and the right answers allowed to each. 0 is off.
    rotate_every: Annotated[int, Meta(ge=0, le=MOST_TURNS_SET)] = 0
    answer_cap: Annotated[int, Meta(ge=0, le=MOST_TURNS_SET)] = 0
    # None leaves the time that `Constants` has.
    writing_seconds: (
        Annotated[int, Meta(ge=LEAST_WRITING_SECONDS, le=MOST_WRITING_SECONDS)] | None
    ) = None
    guesses: bool = True  # silent ones, and a question during the minute


class Constants(Struct, frozen=True):
    """Frozen at set-up. The defaults are for tables that stored none, so they never change."""

    scale: Scale = (Points(4, 4, 2), Points(3, 3, 2), Points(2, 2, 1), Points(1, 1, 1))
    spin_ms: int = 4_500
    writing_ms: int = 60_000
    least_back_ms: int = 15_000
    hasty_ms: int = 150
    window_ms: int = 250
    too_close_ms: int = 15
    # After a shorter absence of the server the class plays on, with that time added.
    least_interruption_ms: int = 5_000
    longest_lag_ms: int = 1_000
    silent_guesses: bool = False


class Setup(Value, frozen=True):
    options: Options = Options()
    # How many terms each topic has. Terms are numbered from 0, topic by topic.
    topics: tuple[int, ...] = ()
    roll: str = ""


class Phase(StrEnum):
    GATHERING = "gathering"
    CHOSEN = "chosen"
    READY = "ready"
    SPINNING = "spinning"
    WRITING = "writing"
    READING = "reading"
    HANDS = "hands"
    ANSWERING = "answering"
    OVER = "over"


IN_A_TURN = (Phase.SPINNING, Phase.WRITING, Phase.READING, Phase.HANDS, Phase.ANSWERING)


class Clue(Value, frozen=True):
    word: str
    verdict: Literal["ok", "suspect", "refused"]
    reason: str = ""
    about: str = ""  # the word that it clashes with
    ruling: bool | None = None  # the teacher's last word

    @property
    def stands(self) -> bool:
        return self.verdict != "refused" if self.ruling is None else self.ruling


class Answer(Value, frozen=True):
    """Who has the word."""

    seat: Seat
    reaction: int | None = None  # None when the teacher gave it
    tied: int = 1  # how many hands the lot was drawn among
    runners_up: tuple[Seat, ...] = ()
    hasty: bool = False  # too quick for a person


class Turn(Value, frozen=True):
    topic: int
    term: int
    group: Group
    askers: tuple[Seat, ...]
    clues: tuple[Clue, ...] = ()
    heard: tuple[str, ...] = ()
    out: tuple[Seat, ...] = ()
    only_group: Group | None = None  # after a wrong answer
    answer: Answer | None = None
    guesser: Seat | None = None
    guesser_group: Group | None = None

    @property
    def standing(self) -> tuple[str, ...]:
        return tuple(clue.word for clue in self.clues if clue.stands)

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(word for word in self.standing if word not in self.heard)

    def outcome(self, scale: Scale | None = None) -> Outcome[Seat]:
        scale = scale or todays_scale()
        return Outcome(self.askers, self.guesser, self.guesser_group, len(self.heard), scale)


class Call(Value, frozen=True):
    """One call for hands."""

    # Unknown until the words are read, so no hand can be sent ahead of them.
    key: str
    opened: Milliseconds
    hands: dict[Seat, int] = {}  # each one's reaction, in milliseconds


class Play(Value, frozen=True):
    """All that undo takes back."""

    phase: Phase = Phase.GATHERING
    representatives: tuple[tuple[Seat, ...], tuple[Seat, ...]] = ((), ())
    served: tuple[Seat, ...] = ()  # former representatives
    asking: Group = 0
    finished: int = 0
    played: tuple[int, ...] = ()
    turn: Turn | None = None  # between turns, the last one
    call: Call | None = None
    until: Milliseconds | None = None
    left: int | None = None  # instead of `until`, while the clock is stopped
    after: str = ""  # the step that led here

    @property
    def current(self) -> Turn:
        assert self.turn is not None
        return self.turn


class Scores(Value, frozen=True):
    groups: tuple[int, int] = (0, 0)
    points: dict[Seat, int] = {}
    # For each guesser, the representatives of each turn that they won.
    won_from: dict[Seat, tuple[tuple[Seat, ...], ...]] = {}


class Silent(Value, frozen=True):
    """What each seat has typed during one term's turn, as a character. Undo leaves it."""

    term: int = -1
    readings: str = ""  # the latest at which it guessed
    recalls: str = ""
    shown: tuple[int, ...] = ()  # every term that a turn's end has shown


class State(Value, frozen=True):
    options: Options
    topics: tuple[int, ...]
    # A character for each seat: its group if present, or ABSENT.
    roll: str = ""
    # When today's attendance began, and who came on an earlier day and has not checked in again.
    roll_since: Milliseconds = 0
    away: tuple[Seat, ...] = ()
    arrivals: tuple[Seat, ...] = ()  # the latest few to check in
    volunteers: dict[Seat, bool] = {}
    play: Play = Play()
    scores: Scores = Scores()
    hasty: dict[Seat, int] = {}  # hands too quick for a person
    paused: bool = False
    interrupted: bool = False  # paused by the server's absence, not by the teacher
    sealed: bool = False
    depth: int = 0  # steps that can be undone
    step: int = 0  # rises with undo too
    constants: Constants = Constants()
    silent: Silent = Silent()

    def group_of(self, seat: Seat) -> Group | None:
        """None for whoever is absent."""
        mark = self.roll[seat] if 0 <= seat < len(self.roll) else ABSENT
        return None if mark == ABSENT else GROUPS[int(mark)]

    def present(self, group: Group) -> list[Seat]:
        return [seat for seat, mark in enumerate(self.roll) if mark == str(group)]

    def represents(self, seat: Seat) -> bool:
        return seat in self.play.representatives[0] or seat in self.play.representatives[1]

    def asks(self, seat: Seat | None) -> bool:
        return self.play.phase in IN_A_TURN and seat in self.play.current.askers
