"""The actions that each audience can send, with the one that moves the quiz on first."""

from collections.abc import Iterator, Sequence

from quiz.marks.formula import MOST_WORDS
from quiz.rules import actions as a
from quiz.rules import card, hands, people, permits
from quiz.rules.audiences import Audience, Screen, Student
from quiz.rules.state import GROUPS, Phase, State
from tables.rules import Action

# What a teacher with a single screen does in front of the class. None of them holds a clue word.
_IN_PUBLIC = (
    *(a.Draw, a.Begin, a.Spin, a.Skip, a.Right, a.Wrong, a.MoveOn),
    *(a.Pause, a.Resume, a.Undo, a.End, a.RefuseFlagged),
)


def legal(state: State, audience: Audience) -> Sequence[Action]:
    if isinstance(audience, Student):
        offers = _for_student(state, audience)
    elif audience is Screen.CONSOLE:
        offers = _for_teacher(state)
    elif audience is Screen.PROJECTOR:
        offers = (action for action in _for_teacher(state) if isinstance(action, _IN_PUBLIC))
    else:
        return ()
    return [action for action in offers if permits.timely(state, type(action))]


def _for_student(state: State, student: Student) -> Iterator[Action]:
    play = state.play
    if student.group is None:
        yield a.CheckIn(code="")
        return
    if student.standing == "asks" and (state.interrupted or not state.paused):
        yield from _for_askers(state)
    if play.phase is Phase.HANDS and play.call and not student.standing:
        yield a.RaiseHand(play.call.key)
    if student.silent == "may_guess":
        yield a.Guess("term")
    if student.silent == "may_recall":
        yield a.Recall("term")
    if people.takes_volunteers(state) and play.phase in (Phase.GATHERING, Phase.READY):
        yield a.Volunteer(not student.volunteers)


def _for_askers(state: State) -> Iterator[Action]:
    turn = state.play.current
    if len(turn.standing) < MOST_WORDS:
        taken = {clue.word for clue in turn.clues}
        yield a.AddClue(next(word for n in range(100) if (word := f"word{n}") not in taken))
    yield a.FinishCard()
    if turn.unread:
        yield a.Read(turn.unread[:2])
    yield from (a.RemoveClue(clue.word) for clue in turn.clues)


def _for_teacher(state: State) -> Iterator[Action]:
    play = state.play
    sitting = [seat for two in play.representatives for seat in two]
    if state.paused:
        yield a.Resume()
    if people.can_draw(state):
        yield a.Draw()
    yield from (a.Begin(seat) for seat in sitting)
    yield a.Spin()
    if play.turn is not None:
        yield from _during_a_turn(state)
    for group in GROUPS:
        seated = sum(state.group_of(seat) == group for seat in play.representatives[group])
        if state.roll.count(str(group)) > seated:
            yield from (a.Replace(seat) for seat in play.representatives[group])
    yield a.TickEveryone()
    yield a.Pause()
    yield a.End()
    if state.depth:
        yield a.Undo()
    if state.roll_since:
        yield from (a.NewDay(same_class=True), a.NewDay(same_class=False))


def _during_a_turn(state: State) -> Iterator[Action]:
    turn = state.play.current
    yield from _for_askers(state)
    yield from (a.Right(), a.Wrong())
    if state.play.phase is not Phase.READING or not turn.unread:
        yield a.MoveOn()
    yield a.Skip()
    if permits.timely(state, a.GiveWord):
        eligible = (seat for seat in range(len(state.roll)) if hands.bar(state, seat) is None)
        if (anyone := next(eligible, None)) is not None:
            yield a.GiveWord(anyone)
    if any(clue.word not in turn.heard for clue in card.flagged(turn)):
        yield a.RefuseFlagged()
    has_room = len(turn.standing) < MOST_WORDS
    for clue in turn.clues:
        if clue.word not in turn.heard and (clue.stands or has_room):
            yield a.RuleOnClue(clue.word, allowed=not clue.stands)
