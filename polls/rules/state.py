from enum import StrEnum

from msgspec import Struct

from classroom.bank.content import Answer
from tables.rules import Milliseconds, Seat

ABSENT, NO_GROUP = ".", "-"
GROUPS = (0, 1)
# Who the log says has cast a ballot.
NOBODY: Seat = -2


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Constants(Struct, frozen=True):
    """Frozen at set-up. The defaults never change."""

    least_back_ms: int = 15_000
    more_ms: int = 30_000
    # After a shorter absence of the server the class answers on, with that time added.
    least_interruption_ms: int = 5_000
    longest_lag_ms: int = 1_000
    steps_kept: int = 20


class Setup(Value, frozen=True):
    questions: int = 0
    ranks: bool = False  # it has a podium or a race


class Phase(StrEnum):
    GATHERING = "gathering"
    ASKING = "asking"
    CLOSED = "closed"  # the spread is shown
    REVEALED = "revealed"  # and the key
    STANDINGS = "standings"
    OVER = "over"


BEFORE_THE_KEY = (Phase.ASKING, Phase.CLOSED)
AT_A_QUESTION = (*BEFORE_THE_KEY, Phase.REVEALED)


class Given(Struct, frozen=True, array_like=True):
    answer: Answer
    ms: int  # from the question's reaching the phone


Votes = tuple[dict[Seat, Given], ...]  # for each round


class Asked(Value, frozen=True):
    question: int
    anonymous: bool = False


class Play(Value, frozen=True):
    """What undo brings back."""

    phase: Phase = Phase.GATHERING
    count: int = 0  # of the questions asked
    round: int = 1
    call: int = 0  # names this asking of a question, whatever is undone
    limit: int = 0  # milliseconds to answer in, or 0
    # Put off by each pause, so that the time to answer counts none.
    opened: Milliseconds = 0
    elapsed: int | None = None  # while the clock stands
    after: str = ""  # the step that led here


class State(Value, frozen=True):
    questions: int = 0
    ranks: bool = False
    # A character for each seat: its group or NO_GROUP if present, and otherwise ABSENT.
    roll: str = ""
    missed: dict[Seat, int] = {}  # how many had been asked when a latecomer checked in
    unticked: dict[Seat, Milliseconds] = {}  # a scan from before then checks nobody in
    arrivals: tuple[Seat, ...] = ()  # the latest few
    asked: tuple[Asked, ...] = ()
    revealed: tuple[int, ...] = ()
    play: Play = Play()
    earlier: tuple[Play, ...] = ()
    # Of the latest question alone, so that the state does not grow with the poll.
    votes: Votes = ()
    cast: int = 0  # ballots in this round, if it is anonymous
    let_through: dict[str, bool] = {}  # the teacher's word on each free text, by its id
    points: dict[Seat, int] = {}
    paused: bool = False
    interrupted: bool = False  # paused by the server's absence, not by the teacher
    step: int = 0  # rises with undo too
    constants: Constants = Constants()

    @property
    def current(self) -> Asked:
        return self.asked[-1]

    @property
    def present(self) -> int:
        return len(self.roll) - self.roll.count(ABSENT)

    def is_present(self, seat: Seat | None) -> bool:
        return seat is not None and 0 <= seat < len(self.roll) and self.roll[seat] != ABSENT

    def group_of(self, seat: Seat) -> int | None:
        return int(self.roll[seat]) if self.is_present(seat) and self.roll[seat].isdigit() else None

    def unasked(self) -> list[int]:
        asked = {each.question for each in self.asked}
        return [number for number in range(self.questions) if number not in asked]


def counting(votes: Votes) -> dict[Seat, Given]:
    """The second answer counts. Whoever gave none keeps their first."""
    return {seat: given for each_round in votes for seat, given in each_round.items()}
