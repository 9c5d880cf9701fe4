"""Who may do what, and when."""

from quiz.rules import actions as a
from quiz.rules.state import IN_A_TURN, Phase, State
from tables.rules import Absence, Action, Context, Refused, gettext_noop

_RUNNING = tuple(phase for phase in Phase if phase is not Phase.OVER)
_WITH_A_CARD = (Phase.WRITING, Phase.READING, Phase.HANDS, Phase.ANSWERING)

BY_STUDENTS = (a.CheckIn, a.Arrive, a.Volunteer, a.RaiseHand, a.Guess, a.Recall, a.Recalled)
BY_ASKERS = (a.AddClue, a.WriteClue, a.RemoveClue, a.ReviseCard, a.FinishCard, a.Read)
BY_THE_ENGINE = (a.Reseat, a.Land, a.TimeUp, a.RankHands, a.WindUp, Absence)
NOT_WHILE_PAUSED = (
    *(a.Draw, a.Begin, a.Spin, a.Skip, a.FinishCard, a.Read, a.RaiseHand, a.GiveWord),
    *(a.Right, a.Wrong, a.MoveOn, a.Pause),
)
# Any other action may come in any phase.
PHASES: dict[type[Action], tuple[Phase, ...]] = {
    a.CheckIn: _RUNNING,
    a.Arrive: _RUNNING,
    a.NewDay: _RUNNING,
    a.Draw: (Phase.GATHERING,),
    a.Replace: (Phase.CHOSEN, Phase.READY),
    a.Begin: (Phase.CHOSEN,),
    a.Spin: (Phase.READY,),
    a.Land: (Phase.SPINNING,),
    a.Skip: IN_A_TURN[1:],
    a.AddClue: (Phase.WRITING,),
    a.WriteClue: (Phase.WRITING,),
    a.RemoveClue: (Phase.WRITING,),
    a.RuleOnClue: _WITH_A_CARD,
    a.RefuseFlagged: _WITH_A_CARD,
    a.ReviseCard: _WITH_A_CARD,
    a.FinishCard: (Phase.WRITING,),
    a.TimeUp: (Phase.WRITING,),
    a.Read: (Phase.READING,),
    a.RankHands: (Phase.HANDS,),
    a.GiveWord: (Phase.HANDS, Phase.ANSWERING),
    a.Right: (Phase.ANSWERING,),
    a.Wrong: (Phase.ANSWERING,),
    a.MoveOn: (Phase.READING, Phase.HANDS, Phase.ANSWERING),
    a.Pause: _RUNNING,
    a.End: _RUNNING,
}


def timely(state: State, kind: type[Action]) -> bool:
    if state.sealed or (state.paused and kind in NOT_WHILE_PAUSED):
        return False
    return kind not in PHASES or state.play.phase in PHASES[kind]


def check(state: State, action: Action, context: Context) -> None:
    kind, asks = type(action), state.asks(context.seat)
    if kind in BY_STUDENTS:
        if context.seat is None:
            raise Refused("not_a_student", gettext_noop("Only the course's students can do that."))
    elif kind not in BY_THE_ENGINE and not context.by_host and not (asks and kind in BY_ASKERS):
        raise Refused("not_yours", gettext_noop("That is not for you to do."))
    # What was typed while the server was away arrives during the pause that follows.
    too_soon = kind in BY_ASKERS and not (context.by_host or state.interrupted)
    if state.paused and (kind in NOT_WHILE_PAUSED or too_soon):
        raise Refused("paused", gettext_noop("The quiz is paused."))
    if not timely(state, kind):
        raise Refused("not_now", gettext_noop("That cannot be done at this point of the quiz."))
