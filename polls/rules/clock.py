"""A question's clock. It runs with or without a limit, since the podium rewards speed."""

from msgspec.structs import replace

from polls.rules.state import Phase, Play, State
from tables.rules import Context, Milliseconds

# Undoing the close would be useless with no time on the clock.
LEAST_TIME_BACK = 15_000
MORE_TIME = 30_000


def until(play: Play) -> Milliseconds | None:
    is_running = play.phase is Phase.ASKING and play.limit and play.elapsed is None
    return play.opened + play.limit if is_running else None


def left(play: Play) -> int | None:
    """While the clock stands."""
    if play.phase is not Phase.ASKING or not play.limit or play.elapsed is None:
        return None
    return max(0, play.limit - play.elapsed)


def stop(play: Play, now: Milliseconds) -> Play:
    is_running = play.phase is Phase.ASKING and play.elapsed is None
    return replace(play, elapsed=max(0, now - play.opened)) if is_running else play


def restart(play: Play, now: Milliseconds) -> Play:
    return play if play.elapsed is None else replace(play, opened=now - play.elapsed, elapsed=None)


def checkpoint(state: State, now: Milliseconds) -> Play:
    play = stop(state.play, now)
    if not play.limit or play.elapsed is None:
        return play
    return replace(play, limit=max(play.limit, play.elapsed + state.constants.least_back_ms))


def interrupt(state: State, away_ms: int, now: Milliseconds) -> State:
    """A clock with a limit waits for the teacher, since phones come back one by one."""
    play = state.play
    if play.phase is not Phase.ASKING or play.elapsed is not None:
        return state
    # An absence is measured from a little before it began.
    play = replace(play, opened=min(play.opened + away_ms, now))
    if not play.limit or away_ms < state.constants.least_interruption_ms:
        return replace(state, play=play)
    return replace(state, paused=True, interrupted=True, play=stop(play, now))


def time_taken(state: State, context: Context) -> int:
    play = state.play
    if play.elapsed is not None:
        return play.elapsed
    # The question comes to a hall's phones one after another.
    lag = min(max(0, context.shown - play.opened), state.constants.longest_lag_ms)
    return max(0, round((context.sent or context.now) - play.opened - lag))
