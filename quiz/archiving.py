"""An archived course's quizzes wait, paused, until it is brought back."""

from typing import Any

from django.db import transaction

from accounts.courses.models import Course
from quiz import queries, services
from quiz.rules import actions as a
from quiz.rules import permits
from tables import services as tables
from tables.dealer import dealing
from tables.models import Table

# Its marks can still be corrected and closed, and those take moves.
STILL_ALLOWED = (a.Pause, a.End, a.Recount, a.Seal)


def follow_course(course: Course, **_signal: Any) -> None:
    def follow() -> None:
        tables.outdate(Table.objects.filter(pk__in=course.quizzes.values("table")))
        teacher = course.teachers.first()
        for quiz in queries.running().filter(course=course):
            with dealing(table_id := queries.table_of(quiz)) as dealer:
                dealer.reread()
                if course.archived and teacher and permits.timely(dealer.snapshot.state, a.Pause):
                    services.send(table_id, teacher, "pause")

    # After the commit, since a move locks its table before any other row.
    transaction.on_commit(follow)
