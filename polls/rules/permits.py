"""Who may do what, and when."""

from polls.rules import actions as a
from polls.rules.state import AT_A_QUESTION, BEFORE_THE_KEY, Phase, State
from tables.rules import Absence, Action, Context, Refused, gettext_noop

_RUNNING = tuple(phase for phase in Phase if phase is not Phase.OVER)

ANSWERS = (a.Answer, a.Give, a.Cast)
BY_STUDENTS = (a.CheckIn, a.Arrive, *ANSWERS)
BY_THE_ENGINE = (a.TimeUp, a.WindUp, Absence)
NOT_WHILE_PAUSED = (
    *(a.Ask, a.Open, a.ShowSpread, a.AskAgain, a.Reveal, a.Score, a.ShowStandings, a.Pause),
)
# Any other action may come until the end.
PHASES: dict[type[Action], tuple[Phase, ...]] = {
    **dict.fromkeys((*ANSWERS, a.MoreTime, a.ShowSpread, a.TimeUp), (Phase.ASKING,)),
    **dict.fromkeys((a.AskAgain, a.Reveal, a.Score), BEFORE_THE_KEY),
    **dict.fromkeys((a.LetThrough, a.HoldBack), AT_A_QUESTION),
    **dict.fromkeys((a.Undo, a.Restore, a.Rescore), tuple(Phase)),
    a.ShowStandings: (Phase.REVEALED,),
}


def timely(state: State, kind: type[Action]) -> bool:
    play = state.play
    if _waits(state, kind) or play.phase not in PHASES.get(kind, _RUNNING):
        return False
    match kind:
        case a.AskAgain:
            return play.round == 1
        case a.MoreTime:
            return play.limit > 0
        case a.ShowStandings:
            return state.ranks and bool(state.points)
        case a.Resume:
            return state.paused
        case a.Undo | a.Restore:
            return bool(state.earlier)
    return True


def _waits(state: State, kind: type[Action]) -> bool:
    # What was answered while the server was away arrives during the pause that follows.
    is_too_soon = kind in ANSWERS and not state.interrupted
    return state.paused and (kind in NOT_WHILE_PAUSED or is_too_soon)


def check(state: State, action: Action, context: Context) -> None:
    kind = type(action)
    if kind in BY_STUDENTS:
        if context.seat is None:
            raise Refused("not_a_student", gettext_noop("This poll is not for you to answer."))
    elif kind not in BY_THE_ENGINE and not context.by_host:
        raise Refused("not_yours", gettext_noop("That is not for you to do."))
    if kind in (a.Answer, a.Give) and not state.is_present(context.seat):
        raise Refused("absent", gettext_noop("Check in first, with the code on the screen."))
    if _waits(state, kind):
        raise Refused("paused", gettext_noop("The poll is paused."))
    if not timely(state, kind):
        if kind in ANSWERS:
            raise Refused("question_closed", gettext_noop("No question is open now."))
        raise Refused("not_now", gettext_noop("That cannot be done at this point of the poll."))
