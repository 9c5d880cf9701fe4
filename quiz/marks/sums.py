"""How one student's mark adds up. Closing a quiz stores it, so that it is only worked out once."""

from decimal import Decimal
from typing import Any

import msgspec

from quiz.marks.results import Line, Results


class Gain(msgspec.Struct, frozen=True):
    turn: int
    term: str
    words_heard: int
    points: int
    guessed: bool


class Sum(msgspec.Struct, frozen=True):
    """It names nobody. A new field needs a default, for the sums that are stored without it."""

    group_points: int | None
    both_groups_points: int
    weighted: Decimal | None
    gains: tuple[Gain, ...]
    points: int | None
    uncapped: Decimal
    computed: Decimal | None
    mark: Decimal | None


def sum_of(line: Line, results: Results) -> Sum:
    group = line.student.group
    return Sum(
        group_points=None if group is None else results.groups[group].points,
        both_groups_points=results.group_points,
        weighted=line.weighted,
        gains=tuple(
            Gain(turn.number, turn.term, turn.words_heard, points, guessed)
            for turn, points, guessed in line.awards
        ),
        points=line.points,
        uncapped=line.uncapped,
        computed=line.computed,
        mark=line.mark,
    )


def as_stored(found: Sum) -> Any:
    return msgspec.to_builtins(found)


def from_stored(stored: Any) -> Sum:
    return msgspec.convert(stored, Sum)
