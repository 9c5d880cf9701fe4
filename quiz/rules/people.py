"""Who is present, and who represents each group."""

from collections.abc import Iterable

from msgspec.structs import replace

from quiz.rules.state import ABSENT, GROUPS, Group, Phase, Play, State
from tables.chance import Chance
from tables.rules import Milliseconds, Refused, Seat, gettext_noop

PER_GROUP = 2
ARRIVALS_KEPT = 6


def rolled(roll: str, changes: Iterable[tuple[Seat, Group | None]]) -> str:
    marks = list(roll)
    for seat, group in changes:
        marks += ABSENT * (seat + 1 - len(marks))
        marks[seat] = ABSENT if group is None else str(group)
    return "".join(marks)


def call_the_roll(
    state: State, changes: tuple[tuple[Seat, Group | None], ...], now: Milliseconds
) -> State:
    if state.play.phase is not Phase.OVER:
        for seat, group in changes:
            if state.represents(seat) and state.group_of(seat) not in (None, group):
                raise Refused("represents", gettext_noop("Replace this representative first."))
    called = {seat for seat, _ in changes}
    return replace(
        state,
        roll=rolled(state.roll, changes),
        roll_since=state.roll_since or now,
        away=tuple(seat for seat in state.away if seat not in called),
    )


def arrive(state: State, seat: Seat, group: Group, now: Milliseconds) -> State:
    if state.group_of(seat) is None:
        earlier = (each for each in state.arrivals if each != seat)
        state = replace(state, arrivals=(*earlier, seat)[-ARRIVALS_KEPT:])
    return call_the_roll(state, ((seat, group),), now)


def empty_the_room(state: State) -> State:
    """Everyone has to check in again, but for those whom play cannot go on without."""
    answer = state.play.current.answer if state.play.phase is Phase.ANSWERING else None
    needed = {*state.play.representatives[0], *state.play.representatives[1]}
    needed |= {answer.seat} if answer else set()
    leaving = (seat for group in GROUPS for seat in state.present(group) if seat not in needed)
    away = tuple(sorted({*state.away, *leaving}))
    return with_attendance(replace(state, away=away, arrivals=()), state.roll)


def with_attendance(state: State, attended: str) -> State:
    """Those who attended on any day play, unless they are away today."""
    return replace(state, roll=rolled(attended, ((seat, None) for seat in state.away)))


def group_of_present(state: State, seat: Seat) -> Group:
    group = state.group_of(seat)
    if group is None:
        raise Refused("absent", gettext_noop("Only those who have checked in can play."))
    return group


def takes_volunteers(state: State) -> bool:
    rotates = state.options.rotate_every > 0 and state.play.phase is not Phase.OVER
    return state.play.phase is Phase.GATHERING or rotates


def volunteer(state: State, seat: Seat, willing: bool) -> State:
    group_of_present(state, seat)
    if not takes_volunteers(state):
        raise Refused("drawn", gettext_noop("The representatives have been drawn already."))
    others = {each: True for each in state.volunteers if each != seat}
    return replace(state, volunteers={**others, seat: True} if willing else others)


def can_draw(state: State) -> bool:
    return all(state.roll.count(str(group)) >= PER_GROUP for group in GROUPS)


def _in_line(state: State, play: Play, group: Group, chance: Chance) -> list[Seat]:
    """Those who have not served come first, and volunteers first among them; then the lot."""
    line = state.present(group)
    chance.shuffle(line)
    sitting, served = play.representatives[group], set(play.served)
    return sorted(line, key=lambda s: (s in sitting, s in served, s not in state.volunteers))


def draw(state: State, chance: Chance) -> Play:
    if not can_draw(state):
        raise Refused("too_few", gettext_noop("Each group needs two students present."))
    return replace(rotate(state, state.play, chance), phase=Phase.CHOSEN)


def rotate(state: State, play: Play, chance: Chance) -> Play:
    if not can_draw(state):
        return play
    even, odd = (tuple(_in_line(state, play, group, chance)[:PER_GROUP]) for group in GROUPS)
    served = {*play.served, *play.representatives[0], *play.representatives[1]}
    return replace(play, representatives=(even, odd), served=tuple(sorted(served)))


def _group_represented(state: State, seat: Seat) -> Group:
    for group in GROUPS:
        if seat in state.play.representatives[group]:
            return group
    raise Refused("not_representative", gettext_noop("That student is not a representative."))


def substitute(state: State, seat: Seat, by: Seat | None, chance: Chance) -> Play:
    play, group = state.play, _group_represented(state, seat)
    line = [each for each in _in_line(state, play, group, chance) if not state.represents(each)]
    if not line:
        raise Refused("too_few", gettext_noop("Nobody else of that group is present."))
    if by is not None and by not in line:
        raise Refused(
            "not_eligible", gettext_noop("Choose another student of that group who is present.")
        )
    newcomer = line[0] if by is None else by
    even, odd = (tuple(newcomer if s == seat else s for s in two) for two in play.representatives)
    return replace(play, representatives=(even, odd), served=tuple(sorted({*play.served, seat})))


def has_begun(play: Play) -> bool:
    return play.phase not in (Phase.GATHERING, Phase.CHOSEN)


def unfit(state: State, play: Play) -> list[Seat]:
    """The representatives who are absent, or no longer of the group that they sit for."""
    return [
        s for group in GROUPS for s in play.representatives[group] if state.group_of(s) != group
    ]


def reseat(state: State, changes: Iterable[tuple[Seat, Group | None]], chance: Chance) -> State:
    called = replace(state, roll=rolled(state.roll, changes))
    play = fill_seats(called, state.play, chance)
    return replace(called, play=play, step=state.step + (play != state.play))


def fill_seats(state: State, play: Play, chance: Chance) -> Play:
    """`play`, with others for its unfit representatives: first those who sit in `state`."""
    if play.phase is Phase.OVER or not unfit(state, play):
        return play
    if not has_begun(play) and not can_draw(state):
        return replace(play, phase=Phase.GATHERING, representatives=((), ()))

    def filled(group: Group) -> tuple[Seat, ...]:
        sitting = play.representatives[group]
        others = (seat for seat in _in_line(state, play, group, chance) if seat not in sitting)
        line = iter(sorted(others, key=lambda seat: seat not in state.play.representatives[group]))
        return tuple(s if state.group_of(s) == group else next(line, s) for s in sitting)

    seated = replace(play, representatives=(filled(0), filled(1)))
    if play.phase not in (Phase.SPINNING, Phase.WRITING):
        return seated  # a finished card stays with the two who wrote it
    return replace(seated, turn=replace(play.current, askers=seated.representatives[play.asking]))


def begin(state: State, youngest: Seat) -> Play:
    return replace(state.play, phase=Phase.READY, asking=_group_represented(state, youngest))
