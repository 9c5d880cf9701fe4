"""One action, applied."""

from collections.abc import Sequence

from msgspec.structs import replace

from quiz.rules import actions as a
from quiz.rules import card, clock, hands, people, permits, scores, silent, turns
from quiz.rules.state import Constants, Phase, Play, Setup, State, Turn
from tables.chance import Chance
from tables.rules import Absence, Action, Context, Deadline, Refused, Seat, Step, gettext_noop

# Aimed at one moment of the quiz: pressed twice, or in two tabs, each counts once.
_OF_THE_MOMENT = (
    *(a.Draw, a.Replace, a.Begin, a.Spin, a.Skip, a.FinishCard, a.Read),
    *(a.Right, a.Wrong, a.MoveOn, a.Undo),
)
_OF_THE_TERM = (
    *(a.AddClue, a.RemoveClue, a.RuleOnClue, a.RefuseFlagged, a.GiveWord, a.Guess, a.Recall),
)


def setup(options: Setup, seats: tuple[Seat, ...], context: Context) -> State:
    constants = context.frozen(Constants)
    if seconds := options.options.writing_seconds:
        constants = replace(constants, writing_ms=1000 * seconds)
    return State(options.options, options.topics, options.roll, constants=constants)


def apply(state: State, action: Action, context: Context) -> Step[State]:
    permits.check(state, action, context)
    return Step(_apply(state, action, context))


def _apply(state: State, action: Action, context: Context) -> State:
    play, seat = state.play, context.seat
    match action:
        case a.RaiseHand(call) if seat is not None:
            return hands.raise_hand(state, seat, call, context)
        case a.Guess() if seat is not None:
            return silent.guess(state, seat)
        case a.Recalled(right) if seat is not None:
            return silent.recall(state, seat, right)
        case a.Arrive(group) if seat is not None:
            return people.arrive(state, seat, group, context.now)
        case a.Volunteer(willing) if seat is not None:
            return people.volunteer(state, seat, willing)
        case a.Roll(changes):
            return people.call_the_roll(state, changes, context.now)
        case a.NewDay(same_class):
            return _new_day(state, same_class, context)
        case a.Reseat(changes):
            return people.reseat(state, changes, Chance(context.seed))
        case a.Regroup():
            return state
        case a.WriteClue(clue):
            return _with_turn(state, card.write(play.current, clue))
        case a.RemoveClue(word):
            return _with_turn(state, card.remove(play.current, word))
        case a.RuleOnClue(word, allowed):
            return _with_turn(state, card.rule(play.current, word, allowed))
        case a.RefuseFlagged():
            return _with_turn(state, card.refuse_flagged(play.current))
        case a.ReviseCard(clues):
            return _with_turn(state, card.revise(play.current, clues))
        case a.Land():
            return replace(state, play=turns.land(play, context.now, state.constants.writing_ms))
        case a.Pause():
            return _pause(state, context)
        case Absence(ms):
            return clock.interrupt(state, ms, context.now)
        case a.Resume():
            restarted = clock.restart(play, context) if state.paused else play
            return replace(state, paused=False, interrupted=False, play=restarted)
        case a.Restore():
            return _undo(state, action, context)
        case a.Recounted(counted, roll):
            return people.with_attendance(replace(state, scores=counted), roll)
        case a.Seal() | a.WindUp():
            ended = play if play.phase is Phase.OVER else turns.end(play)
            return replace(state, sealed=True, paused=False, interrupted=False, play=ended)
        case a.Pretend(moves):
            for pretender, move in moves:
                as_student = replace(context, seat=pretender, by_host=False, sent=0.0)
                state = apply(state, move, as_student).state
            return state
    return _take_step(state, action, _next_play(state, action, context))


def _pause(state: State, context: Context) -> State:
    stopped = clock.stop(state.play, context.now)
    return replace(state, paused=True, interrupted=False, play=stopped)


def _new_day(state: State, same_class: bool, context: Context) -> State:
    today = replace(state, roll_since=context.now)
    if same_class:
        return today
    emptied = people.empty_the_room(today)
    return emptied if state.play.phase is Phase.GATHERING else _pause(emptied, context)


def _with_turn(state: State, changed: Turn) -> State:
    return replace(state, play=replace(state.play, turn=changed))


def _next_play(state: State, action: Action, context: Context) -> Play:
    """The steps, which are what undo takes back one by one."""
    play, chance = state.play, Chance(context.seed)
    match action:
        case a.Draw():
            return people.draw(state, chance)
        case a.Replace(seat, by):
            return people.substitute(state, seat, by, chance)
        case a.Begin(youngest):
            return people.begin(state, youngest)
        case a.Spin():
            return turns.spin(state, chance, context.now)
        case a.Skip():
            return turns.skip(state, chance, context.now)
        case a.FinishCard() | a.TimeUp() | a.MoveOn():
            return card.next_reading(state, play.current, chance)
        case a.Read(words):
            heard = replace(play, turn=card.read(play.current, words))
            return hands.call_for_hands(heard, chance, context)
        case a.RankHands():
            return hands.rank(state, chance, context)
        case a.GiveWord(seat):
            return hands.give_word(state, seat)
        case a.Right() | a.Wrong():
            return hands.judge(state, isinstance(action, a.Right), chance, context)
        case a.End():
            return turns.end(play)
    raise Refused("not_now", gettext_noop("That cannot be done at this point of the quiz."))


def _take_step(state: State, action: Action, play: Play) -> State:
    scored, typed = state.scores, state.silent
    if play.finished > state.play.finished:
        scored = scores.add(scored, play.current.outcome(state.constants.scale))
        typed = silent.after_showing(state, play.current.term)
    return replace(
        state,
        play=replace(play, after=str(action.__struct_config__.tag)),
        scores=scored,
        silent=typed,
        paused=state.paused and play.phase is not Phase.OVER,
        interrupted=state.interrupted and play.phase is not Phase.OVER,
        depth=state.depth + 1,
        step=state.step + 1,
    )


def _undo(state: State, back: a.Restore, context: Context) -> State:
    return replace(
        state,
        play=back.play if state.paused else clock.restart(back.play, context),
        scores=state.scores if back.scores is None else back.scores,
        depth=state.depth - 1,
        step=state.step + 1,
    )


def turn(state: State, action: Action) -> str:
    if isinstance(action, _OF_THE_MOMENT):
        return str(state.step)
    if isinstance(action, a.NewDay):
        return f"day{state.roll_since}"
    if isinstance(action, _OF_THE_TERM):
        return f"card{len(state.play.played)}"
    return "any"


def deadline(state: State) -> Deadline | None:
    play = state.play
    if play.until is None:
        return None
    if play.phase is Phase.WRITING:
        # Without phones the words are on paper, and the teacher types them after the minute.
        return Deadline(play.until, a.TimeUp()) if state.options.phones else None
    return Deadline(play.until, a.Land() if play.phase is Phase.SPINNING else a.RankHands())


def waiting_on(state: State) -> Sequence[Seat]:
    return ()


def is_over(state: State) -> bool:
    return state.sealed
