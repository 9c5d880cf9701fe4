"""Turns what a person sent into a move, adding what only the database knows."""

from classroom.bank.content import Kind, Reply, read
from classroom.check_in import codes
from polls import rehearsal, screens, standings, storing
from polls.models import Vote
from polls.rules import actions as a
from polls.rules import moves, permits
from polls.rules.state import Phase, State
from polls.surroundings import Surroundings
from tables.rules import Action, Context, Refused, Seat, gettext_noop
from tables.snapshots import Snapshot

# An archived course's poll can still be stopped.
ALLOWED_IF_ARCHIVED = (a.Pause, a.End)


def prepare(snapshot: Snapshot, user_id: int, action: Action) -> Action:
    state: State = snapshot.state
    around: Surroundings = snapshot.surroundings
    seat = around.seats.get(user_id)
    permits.check(state, action, Context(0, seat=seat, by_host=user_id in around.staff))
    assert around.poll is not None  # A deleted one has no seats and no staff.
    if around.poll.course.archived and not isinstance(action, ALLOWED_IF_ARCHIVED):
        raise Refused("course_archived", gettext_noop("This course is archived."))
    match action:
        case a.Answer() if seat is not None:
            return _answer(state, around, seat, action)
        case a.CheckIn(code) if seat is not None:
            codes.require(snapshot.table.pk, user_id, code, lambda: state.unticked.get(seat, 0))
            return a.Arrive(around.person(seat).group)
        case a.Tick(ticked, present):
            group = around.person(ticked).group
            return a.Roll(come=((ticked, group),)) if present else a.Roll(gone=(ticked,))
        case a.TickEveryone():
            return a.Roll(tuple((s, p.group) for s, p in around.people.items() if p.enrolled))
        case a.Ask():
            return _ask(state, around, action, around.poll.seconds)
        case a.AskAgain() if not may_ask_again(state, around):
            raise Refused("not_again", gettext_noop("An open question is asked only once."))
        case a.Reveal():
            item = around.questions[state.current.question]
            counts = state.ranks and not item.void
            return a.Score(standings.gains(item.content, state.votes) if counts else {})
        case a.LetThrough(ids=()):
            return a.LetThrough(tuple(screens.Stage(state, around).waiting()))
        case a.Undo():
            return _restore(moves.stepped_back(state), around)
        case a.Simulate():
            return rehearsal.next_moves(state, around)
    return action


def may_ask_again(state: State, around: Surroundings) -> bool:
    return around.questions[state.current.question].content.kind is not Kind.OPEN


def _answer(state: State, around: Surroundings, seat: Seat, sent: a.Answer) -> Action:
    item = around.questions[state.current.question]
    answer = read(item.content, Reply(sent.text, sent.picks), item.seed)
    if not state.current.anonymous:
        return a.Give(answer)
    first = storing.box(item.pk, state.play.round).is_first(seat, sent.ballot)
    return a.Cast(first, sent.ballot, answer)


def _ask(state: State, around: Surroundings, sent: a.Ask, usual_seconds: int) -> a.Open:
    number = next((n for n in state.unasked() if sent.question in (None, n)), None)
    if number is None:
        raise Refused("no_question", gettext_noop("There is no such question left to ask."))
    anonymous = around.questions[number].anonymous if sent.anonymous is None else sent.anonymous
    return a.Open(
        number, anonymous, 1000 * (usual_seconds if sent.seconds is None else sent.seconds)
    )


def _restore(back: State, around: Surroundings) -> a.Restore:
    if back.play.phase is Phase.GATHERING:
        return a.Restore((), 0, {})
    storing.write()
    number, rounds = back.current.question, back.play.round
    question_id = around.questions[number].pk
    votes = storing.votes_in(Vote.objects.filter(question=question_id)).get(number, ({}, {}))
    cast = len(storing.box(question_id, rounds).ballots) if back.current.anonymous else 0
    return a.Restore(votes[:rounds], cast, standings.recount(back, around))
