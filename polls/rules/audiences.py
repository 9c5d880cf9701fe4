"""Who shares a view, and the part of it that the whole hall may see."""

from enum import Enum
from typing import NamedTuple

from msgspec import Struct

from classroom.bank.content import Answer
from polls.rules import clock
from polls.rules.state import AT_A_QUESTION, BEFORE_THE_KEY, Phase, State
from tables.rules import Milliseconds, Seat


class Screen(Enum):
    CONSOLE = "console"
    PROJECTOR = "projector"


class Student(NamedTuple):
    """All that sets one phone apart from another. So an answer changes no other phone's view."""

    invited: bool = True
    present: bool = False
    group: int | None = None
    answer: Answer | None = None
    points: int | None = None


Audience = Screen | Student | None


def student(state: State, seat: Seat | None) -> Student:
    if seat is None or not state.is_present(seat):
        return Student(invited=seat is not None)
    phase = state.play.phase
    # A second round begins blank.
    rounds = state.votes[-1:] if phase is Phase.ASKING else state.votes
    answers = [votes[seat].answer for votes in rounds if seat in votes]
    return Student(
        present=True,
        group=state.group_of(seat),
        answer=answers[-1] if answers and phase in AT_A_QUESTION else None,
        points=state.points.get(seat, 0) if state.ranks and phase not in BEFORE_THE_KEY else None,
    )


class Scene(Struct, frozen=True):
    phase: Phase
    count: int  # of the questions asked
    total: int
    round: int
    call: int
    anonymous: bool
    limit: int
    until: Milliseconds | None
    left: int | None
    paused: bool
    interrupted: bool


def view(state: State, audience: Audience) -> Scene:
    play = state.play
    return Scene(
        phase=play.phase,
        count=play.count,
        total=state.questions,
        round=play.round,
        call=play.call,
        anonymous=play.phase in AT_A_QUESTION and state.current.anonymous,
        limit=play.limit,
        until=clock.until(play),
        left=clock.left(play),
        paused=state.paused,
        interrupted=state.interrupted,
    )
