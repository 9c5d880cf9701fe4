"""Who is present, and since which question."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from polls.rules.state import ABSENT, NO_GROUP, State
from tables.rules import Milliseconds, Seat

ARRIVALS_KEPT = 6


def admit(state: State, come: Iterable[tuple[Seat, int | None]]) -> State:
    marks, missed = list(state.roll), dict(state.missed)
    for seat, group in come:
        marks += ABSENT * (seat + 1 - len(marks))
        if marks[seat] == ABSENT and state.asked:
            missed[seat] = len(state.asked)
        marks[seat] = NO_GROUP if group is None else str(group)
    return replace(state, roll="".join(marks), missed=missed)


def arrive(state: State, seat: Seat, group: int | None) -> State:
    if state.is_present(seat):
        return state
    earlier = (each for each in state.arrivals if each != seat)
    return admit(replace(state, arrivals=(*earlier, seat)[-ARRIVALS_KEPT:]), [(seat, group)])


def send_away(state: State, gone: Sequence[Seat], now: Milliseconds) -> State:
    """Their answers are kept, and count again if they come back."""
    return replace(
        state,
        roll="".join(ABSENT if seat in gone else mark for seat, mark in enumerate(state.roll)),
        unticked=state.unticked | dict.fromkeys(gone, now),
        arrivals=tuple(seat for seat in state.arrivals if seat not in gone),
    )
