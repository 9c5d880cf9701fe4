"""The fastest hand, and what follows its answer."""

from typing import Literal

from msgspec.structs import replace

from quiz.rules import card, turns
from quiz.rules.state import Answer, Call, Phase, Play, State, other
from tables.chance import Chance
from tables.rules import Context, Refused, Seat, gettext_noop

# In milliseconds. A hand this soon after the words was no reaction to them: the teacher is told.
HASTY = 150
# The fastest hand waits this long for others that are on their way.
WINDOW = 250
# About one frame of a phone's screen, which is how often it looks for a touch.
TOO_CLOSE = 15
RUNNERS_UP = 3

Bar = Literal["absent", "asks", "out", "capped", "other_group"]
BARS: dict[Bar, str] = {
    "absent": gettext_noop("Only those who have checked in can play."),
    "asks": gettext_noop("The two who ask cannot answer."),
    "out": gettext_noop("After a wrong answer, a student is out for this term."),
    "capped": gettext_noop("That is all the right answers that this quiz allows one student."),
    "other_group": gettext_noop("It is the other group's chance."),
}


def bar(state: State, seat: Seat) -> Bar | None:
    """What keeps a student from answering in the turn being played."""
    turn, group, cap = state.play.current, state.group_of(seat), state.options.answer_cap
    if group is None:
        return "absent"
    if seat in turn.askers:
        return "asks"
    if seat in turn.out:
        return "out"
    if cap and len(state.scores.won_from.get(seat, ())) >= cap:
        return "capped"
    return None if turn.only_group in (None, group) else "other_group"


def _admit(state: State, seat: Seat) -> None:
    if reason := bar(state, seat):
        raise Refused(reason, BARS[reason])


def call_for_hands(play: Play, chance: Chance, context: Context) -> Play:
    call = Call(key=chance.randbytes(6).hex(), opened=context.now)
    return replace(play, phase=Phase.HANDS, call=call, until=None, left=None)


def raise_hand(state: State, seat: Seat, key: str, context: Context) -> State:
    play, call = state.play, state.play.call
    if call is None or key != call.key:
        raise Refused("hands_down", gettext_noop("Hands are not open now."))
    _admit(state, seat)
    if seat in call.hands or play.phase is not Phase.HANDS:
        return state  # a second tap, or a hand that someone has beaten
    elapsed = max(0, round((context.sent or context.now) - call.opened))
    # The words come to a hall's phones one after another.
    lag = min(max(0, round(context.shown - call.opened)), state.constants.longest_lag_ms)
    reaction = max(0, elapsed - lag)
    closes = call.opened + elapsed + state.constants.window_ms
    until = min(play.until or closes, closes)
    hasty = state.hasty
    if reaction < state.constants.hasty_ms:
        hasty = {**hasty, seat: hasty.get(seat, 0) + 1}
    raised = replace(call, hands={**call.hands, seat: reaction})
    return replace(state, hasty=hasty, play=replace(play, call=raised, until=until))


def rank(state: State, chance: Chance, context: Context) -> Play:
    play = state.play
    assert play.call is not None
    raised = play.call.hands
    ranked = sorted((seat for seat in raised if bar(state, seat) is None), key=raised.__getitem__)
    if not ranked:
        return call_for_hands(play, chance, context)
    too_close = raised[ranked[0]] + state.constants.too_close_ms
    tied = sorted(seat for seat in ranked if raised[seat] <= too_close)
    first = chance.choice(tied)
    runners_up = tuple(seat for seat in ranked if seat != first)[:RUNNERS_UP]
    hasty = raised[first] < state.constants.hasty_ms
    answer = Answer(first, raised[first], len(tied), runners_up, hasty)
    return _hand_over(play, answer)


def give_word(state: State, seat: Seat) -> Play:
    _admit(state, seat)
    passed_over = state.play.current.answer
    waiting = tuple(s for s in passed_over.runners_up if s != seat) if passed_over else ()
    return _hand_over(state.play, Answer(seat, runners_up=waiting))


def _hand_over(play: Play, answer: Answer) -> Play:
    turn = replace(play.current, answer=answer)
    return replace(play, phase=Phase.ANSWERING, turn=turn, until=None)


def judge(state: State, right: bool, chance: Chance, context: Context) -> Play:
    turn = state.play.current
    assert turn.answer is not None
    seat = turn.answer.seat
    group = state.group_of(seat)
    if group is None:
        raise Refused("absent", BARS["absent"])
    if right:
        return turns.finish(state, replace(turn, guesser=seat, guesser_group=group), chance)
    turn = replace(turn, out=(*turn.out, seat), answer=None)
    if turn.only_group is not None:
        return card.next_reading(state, turn, chance)
    rebound = replace(state.play, turn=replace(turn, only_group=other(group)))
    return call_for_hands(rebound, chance, context)
