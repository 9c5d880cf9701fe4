"""Keeps the poll's rows in step with each move, undo included."""

from classroom.activities import news
from live import hub
from polls import storing
from polls.rules import actions as a
from polls.rules.state import Phase, State
from polls.services import closing
from polls.surroundings import Surroundings
from tables import services as tables
from tables.rules import Action, Context, Seat
from tables.snapshots import Snapshot


def record(snapshot: Snapshot, action: Action, context: Context, after: State) -> None:
    around: Surroundings = snapshot.surroundings
    if around.poll is None:
        return
    moves = action.moves if isinstance(action, a.Pretend) else [(context.seat, action)]
    for seat, move in moves:
        if seat is not None:
            _keep_answer(around, after, seat, move)
    if after.step != snapshot.state.step:
        _follow_step(snapshot, after)


def _keep_answer(around: Surroundings, after: State, seat: Seat, move: Action) -> None:
    round = after.play.round
    match move:
        case a.Give():
            question_id = around.questions[after.current.question].pk
            storing.keep_vote(question_id, round, around.people[seat].pk, after.votes[-1][seat])
        case a.Cast(_, ballot, answer) if answer:
            storing.box(around.questions[after.current.question].pk, round).cast(
                seat, ballot, answer
            )


def _follow_step(snapshot: Snapshot, after: State) -> None:
    before: State = snapshot.state
    around: Surroundings = snapshot.surroundings
    was, now = before.play, after.play
    has_ended = now.phase is Phase.OVER
    if (now.count, now.round) < (was.count, was.round):
        storing.discard(around.questions[before.current.question].pk, was.round)
    elif (now.count > was.count or has_ended) and before.asked and before.current.anonymous:
        for round in range(1, was.round + 1):
            storing.box(around.questions[before.current.question].pk, round).seal()
    if after.asked and after.current.anonymous:
        storing.box(around.questions[after.current.question].pk, now.round)
        storing.write()
        tables.refresh(snapshot.table.pk)  # Screens get the ballots from the surroundings.
    if around.poll and has_ended != (was.phase is Phase.OVER):
        storing.write()
        closing.follow_state(around.poll, after)
        hub.nudge(news.of_activities(around.poll.course_id))
