"""What everybody does on their phone beside the quiz: guess at each reading, and recall a term
while the clues are written. Nothing here touches the play or the scores.

A guess's text is not known here, and neither is its verdict.
"""

from msgspec.structs import replace

from quiz.rules.hands import BARS
from quiz.rules.state import IN_A_TURN, Phase, Silent, State
from tables.rules import Refused, Seat, gettext_noop

_NOTHING, _RECALLED, _FORGOT = "0", "+", "-"


def is_on(state: State) -> bool:
    return state.constants.silent_guesses and state.options.guesses and state.options.phones


def reading(state: State) -> int:
    """From 1. It lasts until the next words are read, so there is time to type."""
    return (len(state.play.current.heard) + 1) // 2


def standing(state: State, seat: Seat) -> str:
    """For a student who is present: `may_guess`, `guessed`, `may_recall`, `recalled`, `forgot`,
    or nothing."""
    turn = state.play.turn
    if turn is None or seat in turn.askers or state.play.phase not in IN_A_TURN or not is_on(state):
        return ""
    done = _of_this_term(state)
    if state.play.phase is Phase.WRITING:
        return {_NOTHING: "may_recall", _RECALLED: "recalled", _FORGOT: "forgot"}[
            _mark(done.recalls, seat)
        ]
    # Undo can bring back a turn whose term the class has been shown.
    if not turn.heard or turn.term in done.shown:
        return ""
    return "may_guess" if int(_mark(done.readings, seat)) < reading(state) else "guessed"


def guessers(state: State) -> int:
    """How many have guessed at this term."""
    marks = _of_this_term(state).readings if state.play.turn else ""
    return len(marks) - marks.count(_NOTHING)


def require(state: State, seat: Seat, needed: str) -> None:
    if state.group_of(seat) is None:
        raise Refused("absent", BARS["absent"])
    if state.asks(seat):
        raise Refused("asks", BARS["asks"])
    if (found := standing(state, seat)) == "guessed":
        raise Refused("guessed", gettext_noop("One guess at each reading. Wait for more words."))
    if found != needed:
        raise not_now()


def not_now() -> Refused:
    return Refused("not_now", gettext_noop("That cannot be done at this point of the quiz."))


def guess(state: State, seat: Seat) -> State:
    require(state, seat, "may_guess")
    done = _of_this_term(state)
    readings = _marked(done.readings, seat, str(reading(state)))
    return replace(state, silent=replace(done, readings=readings))


def recall(state: State, seat: Seat, right: bool) -> State:
    require(state, seat, "may_recall")
    done = _of_this_term(state)
    recalls = _marked(done.recalls, seat, _RECALLED if right else _FORGOT)
    return replace(state, silent=replace(done, recalls=recalls))


def after_showing(state: State, term: int) -> Silent:
    done = state.silent
    return replace(done, shown=(*done.shown, term)) if is_on(state) else done


def _of_this_term(state: State) -> Silent:
    done, term = state.silent, state.play.current.term
    return done if done.term == term else Silent(term, shown=done.shown)


def _mark(marks: str, seat: Seat) -> str:
    return marks[seat] if seat < len(marks) else _NOTHING


def _marked(marks: str, seat: Seat, mark: str) -> str:
    return marks[:seat].ljust(seat, _NOTHING) + mark + marks[seat + 1 :]
