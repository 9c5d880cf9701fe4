"""How a turn starts and ends."""

from msgspec.structs import replace

from quiz.rules import people
from quiz.rules.state import Group, Phase, Play, State, Turn, other
from tables.chance import Chance
from tables.rules import Milliseconds

SPIN_TIME = 4_500
WRITING_TIME = 60_000


def unplayed(state: State) -> dict[int, list[int]]:
    """The terms still to come, for each topic that has any."""
    played, first, left = set(state.play.played), 0, {}
    for topic, size in enumerate(state.topics):
        if terms := [term for term in range(first, first + size) if term not in played]:
            left[topic] = terms
        first += size
    return left


def terms_left(state: State) -> int:
    return sum(state.topics) - len(state.play.played)


def asked_more(play: Play) -> Group | None:
    """The group that has asked once more than the other, if any."""
    return other(play.asking) if play.finished % 2 else None


def _deal(play: Play, topic: int, term: int) -> Play:
    turn = Turn(topic, term, play.asking, play.representatives[play.asking])
    return replace(play, turn=turn, call=None, played=(*play.played, term))


def spin(state: State, chance: Chance, now: Milliseconds) -> Play:
    left = unplayed(state)
    topic = chance.choice(list(left))
    dealt = _deal(state.play, topic, chance.choice(left[topic]))
    return replace(dealt, phase=Phase.SPINNING, until=now + state.constants.spin_ms)


def land(play: Play, now: Milliseconds, writing_ms: int = WRITING_TIME) -> Play:
    return replace(play, phase=Phase.WRITING, until=now + writing_ms)


def skip(state: State, chance: Chance, now: Milliseconds) -> Play:
    """The same two ask another term of the topic, or of a new one if it has no more."""
    left, topic = unplayed(state), state.play.current.topic
    if topic in left:
        dealt = _deal(state.play, topic, chance.choice(left[topic]))
        return land(dealt, now, state.constants.writing_ms)
    return spin(state, chance, now) if left else end(state.play)


def finish(state: State, turn: Turn, chance: Chance) -> Play:
    play = replace(
        state.play,
        phase=Phase.READY if terms_left(state) else Phase.OVER,
        turn=turn,
        call=None,
        until=None,
        finished=state.play.finished + 1,
        asking=other(turn.group),
    )
    every = state.options.rotate_every
    due = every and play.finished % every == 0 and play.phase is Phase.READY
    return people.rotate(state, play, chance) if due else play


def end(play: Play) -> Play:
    """A turn in progress counts for nothing."""
    return replace(play, phase=Phase.OVER, turn=None, call=None, until=None, left=None)
