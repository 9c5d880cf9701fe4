"""Who shares a view, and the part of it that the whole hall may see."""

from enum import Enum
from typing import NamedTuple

from quiz.marks.formula import MOST_WORDS, points_for
from quiz.rules import hands, silent
from quiz.rules.state import IN_A_TURN, Group, Phase, State, Value
from tables.rules import Milliseconds, Seat


class Screen(Enum):
    CONSOLE = "console"
    PROJECTOR = "projector"


class Student(NamedTuple):
    """All that sets one phone apart from another. Most of a hall shares two of these."""

    group: Group | None = None  # None until they check in
    points: int = 0
    represents: bool = False
    volunteers: bool = False
    # A bar, "raised", "answers", "guessed", "no_group", or "" for none of these.
    standing: str = ""
    # During a turn, as `silent.standing` has it. After it, the verdict on their silent guesses.
    silent: str = ""


Audience = Screen | Student | None


def student(
    state: State, seat: Seat | None, *, needs_group: bool = False, verdict: str = ""
) -> Student:
    if seat is None or (group := state.group_of(seat)) is None:
        return Student(standing="no_group" if needs_group else "")
    points = state.scores.points.get(seat, 0)
    return Student(
        group,
        points,
        state.represents(seat),
        seat in state.volunteers,
        _standing(state, seat),
        verdict or silent.standing(state, seat),
    )


def _standing(state: State, seat: Seat) -> str:
    play, turn = state.play, state.play.turn
    if turn is None:
        return ""
    if play.phase not in IN_A_TURN:
        return "guessed" if seat == turn.guesser else ""
    if turn.answer and seat == turn.answer.seat:
        return "answers"
    return hands.bar(state, seat) or ("raised" if play.call and seat in play.call.hands else "")


class Scene(Value, frozen=True):
    phase: Phase
    scores: tuple[int, int]
    finished: int
    asking: Group
    paused: bool = False
    until: Milliseconds | None = None
    left: int | None = None
    heard: tuple[str, ...] = ()
    words: int = 0  # on the card, once it is finished
    worth: int = 0  # a right answer now, or the one that was given
    only_group: Group | None = None
    answering: Seat | None = None
    answering_group: Group | None = None
    guesser: Seat | None = None
    guesser_group: Group | None = None
    interrupted: bool = False


def view(state: State, audience: Audience) -> Scene:
    play, turn = state.play, state.play.turn
    timed = play.phase in (Phase.SPINNING, Phase.WRITING)
    if turn is None:
        return Scene(play.phase, state.scores.groups, play.finished, play.asking, state.paused)
    answer = turn.answer if play.phase is Phase.ANSWERING else None
    heard = len(turn.heard) + (play.phase is Phase.READING)
    return Scene(
        phase=play.phase,
        scores=state.scores.groups,
        finished=play.finished,
        asking=play.asking,
        paused=state.paused,
        until=play.until if timed else None,
        left=play.left if timed else None,
        heard=turn.heard,
        words=0 if timed else len(turn.standing),
        worth=points_for(heard, state.constants.scale).guesser if 0 < heard <= MOST_WORDS else 0,
        only_group=turn.only_group,
        answering=answer.seat if answer else None,
        answering_group=state.group_of(answer.seat) if answer else None,
        guesser=turn.guesser,
        guesser_group=turn.guesser_group,
        interrupted=state.interrupted,
    )
