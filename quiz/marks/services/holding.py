from live import hub
from quiz.marks.released_rows import give_an_activity
from quiz.models import Quiz
from refusals import Refused, gettext_noop
from tables.models import Table


def hold(quiz: Quiz) -> None:
    """Makes `quiz` current, and keeps others from changing it until the transaction ends."""
    # The table first, as a move takes them.
    Table.objects.select_for_update().filter(pk=quiz.table_id or 0).first()
    quiz.refresh_from_db(from_queryset=Quiz.objects.select_for_update())
    give_an_activity(quiz)
    # For programs that follow every change. Pages follow `news`, which tells fewer.
    hub.nudge(f"marks.{quiz.course_id}")


def hold_open(quiz: Quiz) -> None:
    hold(quiz)
    if quiz.closed_at:
        raise Refused("quiz_closed", gettext_noop("These marks are final. Reopen the quiz first."))
