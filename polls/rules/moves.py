"""One action, applied."""

from collections.abc import Sequence

from msgspec.structs import replace

from classroom.bank.content import Answer
from polls.rules import actions as a
from polls.rules import attendance, clock, permits
from polls.rules.state import BEFORE_THE_KEY, Asked, Constants, Given, Phase, Play, Setup, State
from tables.rules import Absence, Action, Context, Deadline, Refused, Seat, Step, gettext_noop

# Aimed at one moment of the poll: pressed twice, or in two tabs, each counts once.
_OF_THE_MOMENT = (a.Ask, a.ShowSpread, a.AskAgain, a.Reveal, a.ShowStandings, a.Undo)


def setup(options: Setup, seats: tuple[Seat, ...], context: Context) -> State:
    return State(options.questions, options.ranks, constants=context.frozen(Constants))


def apply(state: State, action: Action, context: Context) -> Step[State]:
    permits.check(state, action, context)
    return Step(_apply(state, action, context))


def _apply(state: State, action: Action, context: Context) -> State:
    play, seat, now = state.play, context.seat, context.now
    match action:
        case a.Give(answer) if seat is not None:
            return _give(state, seat, answer, context)
        case a.Cast(first):
            return replace(state, cast=state.cast + first)
        case a.Arrive(group) if seat is not None:
            return attendance.arrive(state, seat, group)
        case a.Roll(come, gone):
            return attendance.send_away(attendance.admit(state, come), gone, now)
        case a.Add():
            return replace(state, questions=state.questions + 1)
        case a.MoreTime():
            return replace(state, play=replace(play, limit=play.limit + state.constants.more_ms))
        case a.LetThrough(ids) | a.HoldBack(ids):
            others = {each: word for each, word in state.let_through.items() if each not in ids}
            said = dict.fromkeys(ids, isinstance(action, a.LetThrough))
            return replace(state, let_through=others | said)
        case a.Rescore(points):
            return replace(state, points=points)
        case a.Pause():
            return replace(state, paused=True, play=clock.stop(play, now))
        case a.Resume():
            return replace(state, paused=False, interrupted=False, play=clock.restart(play, now))
        case Absence(ms):
            return clock.interrupt(state, ms, now)
        case a.Restore():
            return _undo(state, action, context)
        case a.Pretend(moves):
            for pretender, move in moves:
                state = apply(state, move, replace(context, seat=pretender, by_host=False)).state
            return state
    stepped = _take_step(state, action, context)
    return replace(
        stepped,
        play=replace(stepped.play, after=str(action.__struct_config__.tag)),
        earlier=(*state.earlier, clock.checkpoint(state, now))[-state.constants.steps_kept :],
        step=state.step + 1,
    )


def _give(state: State, seat: Seat, answer: Answer, context: Context) -> State:
    *earlier, latest = state.votes
    if seat in latest and latest[seat].answer == answer:
        return state  # A second tap keeps the time of the first.
    given = Given(answer, clock.time_taken(state, context))
    return replace(state, votes=(*earlier, {**latest, seat: given}))


def _take_step(state: State, action: Action, context: Context) -> State:
    """The steps, which are what undo takes back one by one."""
    play, now = state.play, context.now
    match action:
        case a.Open(question, anonymous, limit):
            asking = Play(Phase.ASKING, play.count + 1, call=state.step, limit=limit, opened=now)
            asked = (*state.asked, Asked(question, anonymous))
            return replace(_cleared(state), play=asking, asked=asked, votes=({},))
        case a.AskAgain():
            again = replace(play, phase=Phase.ASKING, round=2, call=state.step, opened=now)
            return replace(state, play=again, votes=(*state.votes, {}), cast=0)
        case a.ShowSpread() | a.TimeUp():
            return _in(state, Phase.CLOSED)
        case a.Score(gains):
            added = {seat: state.points.get(seat, 0) + gain for seat, gain in gains.items()}
            revealed = (*state.revealed, state.current.question)
            return replace(
                _in(state, Phase.REVEALED), revealed=revealed, points=state.points | added
            )
        case a.ShowStandings():
            return _in(state, Phase.STANDINGS)
        case a.End() | a.WindUp():
            return replace(_in(_cleared(state), Phase.OVER), paused=False, interrupted=False)
    raise Refused("not_now", gettext_noop("That cannot be done at this point of the poll."))


def _in(state: State, phase: Phase) -> State:
    return replace(state, play=replace(state.play, phase=phase, elapsed=None))


def _cleared(state: State) -> State:
    return replace(state, votes=(), cast=0, let_through={})


def stepped_back(state: State) -> State:
    """But for the answers and the points, which the database knows."""
    *earlier, play = state.earlier
    asked = state.asked[: play.count]
    may_be_revealed = {
        each.question for each in asked[: -1 if play.phase in BEFORE_THE_KEY else None]
    }
    return replace(
        state,
        play=play,
        earlier=tuple(earlier),
        asked=asked,
        revealed=tuple(number for number in state.revealed if number in may_be_revealed),
        missed={seat: min(count, play.count) for seat, count in state.missed.items()},
        let_through=state.let_through if play.count == state.play.count else {},
        step=state.step + 1,
    )


def _undo(state: State, kept: a.Restore, context: Context) -> State:
    back = stepped_back(state)
    play = back.play if state.paused else clock.restart(back.play, context.now)
    return replace(back, play=play, votes=kept.votes, cast=kept.cast, points=kept.points)


def turn(state: State, action: Action) -> str:
    if isinstance(action, _OF_THE_MOMENT):
        return str(state.step)
    if isinstance(action, a.Answer | a.MoreTime):
        return f"call{state.play.call}"
    return "any"


def deadline(state: State) -> Deadline | None:
    until = clock.until(state.play)
    return None if until is None else Deadline(until, a.TimeUp())


def waiting_on(state: State) -> Sequence[Seat]:
    return ()


def is_over(state: State) -> bool:
    return state.play.phase is Phase.OVER
