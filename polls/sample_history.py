"""A poll that waits for the sample course's next class."""

from datetime import timedelta

from django.utils import timezone

from accounts.courses.models import Course
from accounts.models import User
from classroom.bank.queries import questions_of
from polls.services.planning import Plan, start_poll


def invent(course: Course, teacher: User) -> None:
    questions = list(questions_of(course).values_list("pk", flat=True))[-4:]
    plan = Plan(questions=questions, planned_on=timezone.localdate() + timedelta(days=2))
    start_poll(course=course, teacher=teacher, plan=plan, draft=True)
