"""Hands a poll's marks and credits to its activity, which is closed for as long as it has ended."""

from classroom.activities import services as activities
from classroom.activities.models import Activity
from classroom.activities.services import Result
from polls import rules
from polls.models import Poll
from polls.reporting import report_poll
from polls.results import results_of
from polls.rules.state import State


def follow_state(poll: Poll, state: State) -> None:
    """The poll has ended, its end has been undone, or it has been corrected."""
    if poll.activity_id is None:
        return
    # Afresh, since the poll that comes with a table is shared between threads.
    activity = Activity.objects.get(pk=poll.activity_id)
    # A correction may leave somebody with no mark at all, which only closing again can store.
    activities.reopen(activity=activity)
    if rules.is_over(state):
        activities.close(activity=activity, results=_by_place(poll, state))
    report_poll.enqueue(poll.pk)


def _by_place(poll: Poll, state: State) -> dict[int, Result]:
    """Nobody is absent from a poll with nothing to mark, nor is one who came after it all."""
    results = results_of(poll, state)
    return {
        line.place.pk: Result(line.mark, line.credits)
        for line in results.lines
        if line.place and results.gives_marks and (line.mark is not None or not line.present)
    }
