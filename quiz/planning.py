"""What a teacher chooses for a quiz. A draft takes its terms and its students when it opens."""

from collections.abc import Collection
from datetime import date

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.courses.models import Course, Section
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.models import Activity
from classroom.activities.services.planning import sections_for
from quiz import queries, services
from quiz.marks.formula import todays_scale
from quiz.models import KIND, Quiz
from quiz.rules.state import Options


class Plan(msgspec.Struct, frozen=True):
    # Their ids, or None for all.
    topics: list[int] | None = None
    only_new: bool = False
    options: Options = Options()


def plan_of(quiz: Quiz) -> Plan:
    return msgspec.convert(quiz.plan, Plan)


@transaction.atomic
def make(
    *,
    course: Course,
    teacher: User,
    plan: Plan,
    title: str = "",
    sections: Collection[Section] = (),
    draft: bool = False,
    planned_on: date | None = None,
) -> Quiz:
    services.require_unarchived(course)
    sections = sections_for(teacher, course, sections)
    activity = activities.create(
        course=course,
        teacher=teacher,
        kind=KIND,
        title=title or services.next_title(course, sections),
        sections=sections,
        draft=True,
        planned_on=planned_on,
    )
    stored = msgspec.to_builtins(plan)
    quiz = course.quizzes.create(activity=activity, title=activity.title, plan=stored)
    if not draft:
        activities.open_draft(activity=activity, teacher=teacher)
        quiz.refresh_from_db()
    return quiz


def rehearse(*, course: Course, teacher: User, plan: Plan, title: str = "") -> Quiz:
    terms = queries.terms_to_play(course, plan.topics, plan.only_new)
    return services.start_quiz(
        course=course,
        teacher=teacher,
        terms=terms,
        title=title,
        options=plan.options,
        rehearsal=True,
    )


@transaction.atomic
def change(
    *,
    activity: Activity,
    teacher: User,
    plan: Plan,
    title: str = "",
    sections: Collection[Section] = (),
    draft: bool = True,
    planned_on: date | None = None,
) -> None:
    """For a draft, which is opened if it is to be one no longer."""
    title = title or activity.title
    activities.change(
        activity=activity, teacher=teacher, title=title, sections=sections, planned_on=planned_on
    )
    stored = msgspec.to_builtins(plan)
    Quiz.objects.filter(activity=activity).update(title=activity.title, plan=stored)
    if not draft:
        activities.open_draft(activity=activity, teacher=teacher)


def begin(activity: Activity, teacher: User) -> None:
    quiz = Quiz.objects.get(activity=activity)
    plan, sections = plan_of(quiz), list(activity.sections.all())
    # Its date is the day of the class, and its points are that day's.
    quiz.created_at, quiz.points = timezone.now(), todays_scale()
    quiz.save(update_fields=["created_at", "points"])
    terms = queries.terms_to_play(quiz.course, plan.topics, plan.only_new, sections)
    services.lay_out(quiz, teacher, terms, plan.options)
