"""Setting homework, and changing its draft or its dates."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.courses.models import Course, Section
from accounts.courses.reach import reach_of
from accounts.courses.services.changes import require_active
from accounts.models import User
from accounts.moderation import log
from classroom.activities import services as activities
from classroom.activities.models import Column
from classroom.activities.queries import next_title
from classroom.activities.services.planning import sections_for
from classroom.bank import services as bank
from classroom.bank.content import Kind
from classroom.bank.queries import questions_of
from classroom.gradebook.book import missed_by
from classroom.terms.queries import terms_of
from live import bulk
from refusals import Malformed, Refused, gettext_noop
from study.homework.models import KIND, LARGEST_POOL, MOST_QUESTIONS, Homework, Item, Showing
from study.homework.services import closing

SCORED = [kind.value for kind in Kind if kind.is_scored]
YEARS = range(2000, 2200)
CHOICES = ("opens", "due", "draw", "goal", "attempts_allowed", "minutes", "late_penalty", "showing")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """It has `questions`, or else `topics` with a `draw` or a `goal`."""

    title: str = ""
    sections: Collection[Section] = ()
    questions: Sequence[int] = ()
    topics: Collection[int] = ()
    draw: int = 0
    goal: int = 0
    opens: datetime | None = None
    due: datetime
    closes: datetime | None = None  # when it is due, if nothing late is taken
    attempts_allowed: int = 1
    minutes: int = 0
    late_penalty: int = 0
    showing: str = Showing.CLOSED


@transaction.atomic
def set_homework(
    *,
    course: Course,
    teacher: User,
    plan: Plan,
    draft: bool = False,
    makes_up: Column | None = None,
) -> Homework:
    """A make-up is for those of the teacher's students who missed that column."""
    activity = activities.create(
        course=course,
        teacher=teacher,
        kind=KIND,
        title=plan.title or usual_title(course, teacher, plan.sections),
        sections=() if makes_up else plan.sections,
        draft=True,
        planned_on=_day_of(plan),
        makes_up=makes_up,
    )
    if makes_up:
        reach = reach_of(teacher, course)
        if not (missed := [each for each in missed_by(makes_up) if reach.covers(each.section_id)]):
            raise Refused("nobody_missed", gettext_noop("None of your students has missed that."))
        activity.visitors.set(missed)
    homework = _planned(Homework(course=course, activity=activity), plan)
    if not draft:
        activities.open_draft(activity=activity, teacher=teacher)
    return homework


@transaction.atomic
def change_draft(*, homework: Homework, teacher: User, plan: Plan, draft: bool = True) -> None:
    activities.change(
        activity=homework.activity,
        teacher=teacher,
        title=plan.title or homework.title,
        sections=plan.sections,
        planned_on=_day_of(plan),
    )
    _planned(homework, plan)
    if not draft:
        activities.open_draft(activity=homework.activity, teacher=teacher)


def plan_of(homework: Homework) -> Plan:
    chosen = homework.items.exclude(source=None).order_by("pk").values_list("source", flat=True)
    return Plan(
        title=homework.title,
        sections=list(homework.activity.sections.all()),
        questions=[] if homework.draw else list(chosen),
        topics=list(homework.topics.values_list("pk", flat=True)),
        closes=homework.closes if homework.closes > homework.due else None,
        **{name: getattr(homework, name) for name in CHOICES},
    )


def usual_title(course: Course, teacher: User, sections: Collection[Section] = ()) -> str:
    own = sections_for(teacher, course, sections)
    return next_title(course, KIND, own, lambda n: gettext("Homework %(number)s") % {"number": n})


def begin(homework: Homework, teacher: User) -> None:
    """A draft takes its questions as the bank has them on the day."""
    now = timezone.now()
    if homework.due <= now:
        raise Malformed("due_in_the_past", gettext_noop("Its due date has already passed."))
    _copy_questions(homework, plan_of(homework).questions)
    homework.opens = max(homework.opens or now, now)
    homework.save(update_fields=["opens"])
    if homework.goal:
        closing.open_topics.using(run_after=homework.opens).enqueue(homework.pk, teacher.pk)
    closing.set_alarms(homework, homework.due, homework.closes)


@transaction.atomic
def reschedule(
    *, homework: Homework, teacher: User, due: datetime, closes: datetime | None = None
) -> None:
    """For one that is open or closed. A date that has passed closes it."""
    require_active(homework.course)
    activities.hold(homework.activity)
    homework.refresh_from_db(fields=["opens", "due", "closes"])
    if homework.activity.is_draft:
        raise Refused("draft", gettext_noop("That activity has not been opened yet."))
    homework.opens = min(homework.opens or due, due)
    homework.due, homework.closes = due, closes or due
    _require_in_order(homework)
    homework.save(update_fields=["opens", "due", "closes"])
    record(homework, teacher, "homework.reschedule", until=homework.closes)
    closing.follow_clock(homework)
    closing.set_alarms(homework, homework.due, homework.closes)


def close_now(*, homework: Homework, teacher: User) -> None:
    now = min(timezone.now(), homework.closes)
    reschedule(homework=homework, teacher=teacher, due=min(homework.due, now), closes=now)


def record(homework: Homework, teacher: User, action: str, **data: object) -> None:
    subject = f"activity:{homework.activity_id}"
    log.record(actor=teacher, action=action, course=homework.course, subject=subject, data=data)


def require_plausible(*dates: datetime | None) -> None:
    if any(each and each.year not in YEARS for each in dates):
        raise Malformed("bad_dates", gettext_noop("Check the year of that date."))


def _day_of(plan: Plan) -> date | None:
    require_plausible(plan.opens, plan.due, plan.closes)
    return timezone.localdate(plan.opens) if plan.opens else None


def _planned(homework: Homework, plan: Plan) -> Homework:
    if sum(map(bool, (plan.questions, plan.draw, plan.goal))) != 1:
        message = gettext_noop("Choose some questions, a number of them to draw, or a goal.")
        raise Malformed("no_questions", message)
    topics = [] if plan.questions else list(homework.course.topics.filter(pk__in=plan.topics))
    if not plan.questions and not topics:
        raise Malformed("no_topics", gettext_noop("Tick at least one topic."))
    for name in CHOICES:
        setattr(homework, name, getattr(plan, name))
    homework.closes = plan.closes or plan.due
    _require_in_order(homework)
    homework.save()
    homework.topics.set(topics)
    _copy_questions(homework, plan.questions)
    return homework


def _require_in_order(homework: Homework) -> None:
    require_plausible(homework.due, homework.closes)
    if not (homework.opens or homework.due) <= homework.due <= homework.closes:
        message = gettext_noop("It must open before it is due, and be due before it closes.")
        raise Malformed("bad_dates", message)


def _copy_questions(homework: Homework, chosen: Sequence[int]) -> None:
    course, topics = homework.course, homework.topics.all()
    homework.items.all().delete()
    if homework.goal:
        _require_enough(terms_of(course).filter(topic__in=topics).count(), homework.goal)
        return
    if homework.draw:
        pool = questions_of(course).filter(topic__in=topics, kind__in=SCORED)
        chosen = list(pool.values_list("pk", flat=True))
        _require_enough(len(chosen), homework.draw)
    if len(chosen) > (most := LARGEST_POOL if homework.draw else MOST_QUESTIONS):
        message = gettext_noop("That makes more than %(most)s questions. Choose fewer.")
        raise Malformed("too_many_questions", message, most=most)
    copies = bank.hand_out(course=course, ids=chosen)
    if not any(copy.kind.is_scored for copy in copies.values()):
        raise Malformed(
            "no_questions", gettext_noop("It needs a question that has a right answer.")
        )
    bulk.insert(
        [
            Item(homework=homework, number=pk, source_id=pk, stored=msgspec.to_builtins(copy))
            for pk, copy in copies.items()
        ]
    )


def _require_enough(available: int, wanted: int) -> None:
    if available < wanted:
        message = gettext_noop("You ask for %(wanted)s, and those topics have %(available)s.")
        raise Malformed("too_few", message, wanted=wanted, available=available)
