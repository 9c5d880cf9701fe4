"""Stopping and restarting play, for a pause or for undo."""

from msgspec.structs import replace

from quiz.rules import hands
from quiz.rules.state import Phase, Play
from tables.chance import Chance
from tables.rules import Context, Milliseconds

# Undoing the end of the minute would be useless with no time on the clock.
LEAST_TIME_BACK = 15_000


def stop(play: Play, now: Milliseconds) -> Play:
    """Keeps the time that is left, and lowers all hands."""
    left = play.left if play.until is None else max(0, play.until - now)
    return replace(play, until=None, left=left, call=None)


def checkpoint(play: Play, now: Milliseconds, least_back_ms: int = LEAST_TIME_BACK) -> Play:
    stopped = stop(play, now)
    if play.phase is Phase.WRITING:
        return replace(stopped, left=max(stopped.left or 0, least_back_ms))
    return stopped


def restart(play: Play, context: Context) -> Play:
    if play.phase is Phase.HANDS:
        return hands.call_for_hands(play, Chance(context.seed), context)
    return replace(play, until=None if play.left is None else context.now + play.left, left=None)
