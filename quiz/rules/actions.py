from typing import Annotated

from msgspec import Meta

from quiz.rules.state import Clue, Group, Play, Scores
from tables.rules import Absence, Action, Seat

MOST_STUDENTS = 10_000
LONGEST_WORD = 40
LONGEST_LIST = 400
LONGEST_GUESS = 200

Student = Annotated[int, Meta(ge=0, le=MOST_STUDENTS)]
Word = Annotated[str, Meta(min_length=1, max_length=LONGEST_WORD)]


# Students


class CheckIn(Action, frozen=True):
    code: Annotated[str, Meta(max_length=200)]


class Volunteer(Action, frozen=True):
    willing: bool = True


class RaiseHand(Action, frozen=True):
    call: Annotated[str, Meta(max_length=40)]


class Guess(Action, frozen=True):
    """A silent one. The rules and the log get it without its text."""

    text: Annotated[str, Meta(max_length=LONGEST_GUESS)]


class Recall(Action, frozen=True):
    """Answers the question that phones offer while the clues are written."""

    text: Annotated[str, Meta(max_length=LONGEST_GUESS)]


# The two who ask, or the teacher for them


class AddClue(Action, frozen=True):
    """One word, or several with commas between them."""

    word: Annotated[str, Meta(min_length=1, max_length=LONGEST_LIST)]


class RemoveClue(Action, frozen=True):
    word: Word


class FinishCard(Action, frozen=True):
    pass


class Read(Action, frozen=True):
    words: Annotated[tuple[Word, ...], Meta(max_length=2)]


# The teacher


class Tick(Action, frozen=True):
    """Marks a student present or absent, and may change their group in this quiz."""

    seat: Student
    present: bool = True
    group: Group | None = None


class TickEveryone(Action, frozen=True):
    pass


class NewDay(Action, frozen=True):
    """Carries on with the same class, or has it check in again. Nobody loses their attendance."""

    same_class: bool


class Draw(Action, frozen=True):
    pass


class Replace(Action, frozen=True):
    """With no `by`, the new representative is drawn."""

    seat: Student
    by: Student | None = None


class Begin(Action, frozen=True):
    youngest: Student


class Spin(Action, frozen=True):
    pass


class Skip(Action, frozen=True):
    pass


class RuleOnClue(Action, frozen=True):
    word: Word
    allowed: bool


class RefuseFlagged(Action, frozen=True):
    """For a teacher who cannot look at the card. It is not remembered for the term."""


class GiveWord(Action, frozen=True):
    seat: Student


class Right(Action, frozen=True):
    pass


class Wrong(Action, frozen=True):
    pass


class MoveOn(Action, frozen=True):
    pass


class Pause(Action, frozen=True):
    pass


class Resume(Action, frozen=True):
    pass


class Undo(Action, frozen=True):
    pass


class End(Action, frozen=True):
    pass


class Recount(Action, frozen=True):
    """Reads the scores and the attendance again, after a correction."""


class Seal(Action, frozen=True):
    """Ends the quiz beyond undoing, as closing its marks does."""


class Simulate(Action, frozen=True):
    """Lets a rehearsal's students do their next thing."""


# Made by the clock, or from one of the above with what the database knows


class Arrive(Action, frozen=True):
    group: Group


class Roll(Action, frozen=True):
    """Each seat's group, or None for absent."""

    changes: tuple[tuple[Seat, Group | None], ...]


class Regroup(Action, frozen=True):
    """For an absent student, whose group is no matter for the rules."""

    seat: Seat
    group: Group


class Reseat(Action, frozen=True):
    """As `Roll`, but from outside the quiz: a representative whom it unseats is replaced."""

    changes: tuple[tuple[Seat, Group | None], ...]


class ReviseCard(Action, frozen=True):
    """The whole card, when several of its words change at once."""

    clues: tuple[Clue, ...]
    ruling: RuleOnClue | None = None  # the one that caused it


class WriteClue(Action, frozen=True):
    clue: Clue


class Recalled(Action, frozen=True):
    right: bool


class Land(Action, frozen=True):
    pass


class TimeUp(Action, frozen=True):
    pass


class RankHands(Action, frozen=True):
    pass


class WindUp(Action, frozen=True):
    """The table is being closed."""


class Restore(Action, frozen=True):
    play: Play
    scores: Scores | None = None  # when a finished turn is taken back


class Recounted(Action, frozen=True):
    scores: Scores
    roll: str


class Pretend(Action, frozen=True):
    """What simulated students do."""

    moves: tuple[
        tuple[Seat, Arrive | Volunteer | WriteClue | FinishCard | Read | RaiseHand | Guess], ...
    ]


SENT = (
    *(CheckIn, Volunteer, RaiseHand, AddClue, RemoveClue, FinishCard, Read, Tick, TickEveryone),
    *(Draw, Replace, Begin, Spin, Skip, RuleOnClue, GiveWord, Right, Wrong, MoveOn, Pause, Resume),
    *(Undo, End, NewDay, Recount, Seal, Simulate, RefuseFlagged, Guess, Recall),
)
INNER = (
    *(Arrive, Roll, Regroup, WriteClue, Land, TimeUp, RankHands),
    *(WindUp, Restore, Recounted, Pretend, Reseat, ReviseCard, Absence, Recalled),
)
