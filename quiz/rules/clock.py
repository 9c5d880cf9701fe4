"""Stopping and restarting play, for a pause or for undo."""

from msgspec.structs import replace

from quiz.rules import hands
from quiz.rules.state import Phase, Play, State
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


def interrupt(state: State, away_ms: int, now: Milliseconds) -> State:
    """A clock or a race for hands waits for the teacher, since phones come back one by one."""
    play, constants = state.play, state.constants
    is_racing = play.phase is Phase.HANDS and play.call is not None
    if play.until is not None:
        # An absence is measured from a little before it began.
        longest = constants.spin_ms if play.phase is Phase.SPINNING else constants.writing_ms
        until = min(play.until + away_ms, now + longest)
        if not state.options.phones and play.phase is Phase.WRITING and until <= now:
            return state  # The minute was over, and the teacher is typing the words.
        play = replace(play, until=until)
    elif not is_racing:
        return state
    if away_ms < constants.least_interruption_ms:
        return replace(state, play=play)
    return replace(state, paused=True, interrupted=True, play=stop(play, now))


def restart(play: Play, context: Context) -> Play:
    if play.phase is Phase.HANDS:
        return hands.call_for_hands(play, Chance(context.seed), context)
    return replace(play, until=None if play.left is None else context.now + play.left, left=None)
