"""Making a poll, changing its draft, opening it, adding a question and deleting it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.courses.models import Course, Section
from accounts.courses.queries import roster
from accounts.courses.services import changes
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.queries import next_title
from classroom.activities.services.planning import sections_for
from classroom.bank import services as bank
from classroom.bank.content import Content, checked
from classroom.bank.content.checking import no_such_picture
from classroom.bank.queries import ready_to_ask
from classroom.hall.rehearsing import ALIASES, TEACHERS_SEAT
from polls import guests, queries
from polls.models import KIND, Marking, Poll, PollQuestion, Respondent
from polls.rules import actions as a
from polls.rules.state import Setup
from polls.services import seating
from refusals import Refused, gettext_noop
from tables import engine
from tables import services as tables
from tables.actions import with_id
from tables.dealer import dealing

MOST_RUNNING = 20
# A poll that was opened longer ago than this was another class's.
A_CLASS_LASTS = timedelta(hours=4)


@dataclass(frozen=True)
class Plan:
    title: str = ""
    sections: Collection[Section] = ()
    planned_on: date | None = None
    questions: Sequence[int] = ()  # of the bank
    anonymous: Collection[int] = ()  # some of those
    marking: str = Marking.TAKING_PART
    seconds: int = 0
    podium: bool = False
    race: bool = False
    guests: bool = False


@transaction.atomic
def start_poll(*, course: Course, teacher: User, plan: Plan, draft: bool = False) -> Poll:
    activity = activities.create(
        course=course,
        teacher=teacher,
        kind=KIND,
        title=plan.title or usual_title(course, teacher, plan.sections),
        sections=plan.sections,
        draft=draft,
        planned_on=plan.planned_on,
    )
    poll = _planned(Poll(course=course, activity=activity), plan)
    if not draft:
        open_hall(poll, teacher)
    return poll


@transaction.atomic
def rehearse(*, course: Course, teacher: User, plan: Plan) -> Poll:
    changes.require_active(course)
    for earlier in course.polls.filter(activity=None, table__host=teacher):
        delete_poll(poll=earlier, teacher=teacher)
    poll = _planned(Poll(course=course), plan)
    aliases = enumerate([gettext("You"), *ALIASES], TEACHERS_SEAT)
    Respondent.objects.bulk_create(Respondent(poll=poll, number=n, nickname=a) for n, a in aliases)
    open_hall(poll, teacher)
    return poll


@transaction.atomic
def change_draft(*, poll: Poll, teacher: User, plan: Plan) -> None:
    if poll.activity is None:
        raise Refused("not_a_draft", gettext_noop("That activity has already been opened."))
    activities.change(
        activity=poll.activity,
        teacher=teacher,
        title=plan.title or poll.title,
        sections=plan.sections,
        planned_on=plan.planned_on,
    )
    poll.questions.all().delete()
    _planned(poll, plan)


def plan_of(poll: Poll) -> Plan:
    """But for the questions that were made up on the spot, or have left the bank."""
    copies = poll.questions.exclude(source=None).order_by("number")
    return Plan(
        title=poll.title,
        sections=list(poll.activity.sections.all()) if poll.activity else (),
        planned_on=poll.activity.planned_on if poll.activity else None,
        questions=list(copies.values_list("source", flat=True)),
        anonymous=list(copies.filter(anonymous=True).values_list("source", flat=True)),
        marking=poll.marking,
        seconds=poll.seconds,
        podium=poll.podium,
        race=poll.race,
        guests=poll.guests,
    )


def usual_title(course: Course, teacher: User, sections: Collection[Section] = ()) -> str:
    own = sections_for(teacher, course, sections)
    return next_title(course, KIND, own, lambda n: gettext("Poll %(number)s") % {"number": n})


@transaction.atomic
def poll_for_now(*, course: Course, teacher: User) -> Poll:
    """For a question made up on the spot: the one that the class is checked in to, or a new one."""
    changes.hold(course)
    own = queries.running().filter(course=course, table__host=teacher)
    latest = (
        own.filter(activity__opened_at__gt=timezone.now() - A_CLASS_LASTS).order_by("pk").last()
    )
    plan = Plan(guests=guests.may_come_to(course) and not roster(course).exists())
    return latest or start_poll(course=course, teacher=teacher, plan=plan)


def _planned(poll: Poll, plan: Plan) -> Poll:
    _require_room(len(plan.questions))
    if plan.guests:
        guests.require_welcome(poll.course)
    poll.marking, poll.seconds = plan.marking, plan.seconds
    poll.podium, poll.race, poll.guests = plan.podium, plan.race, plan.guests
    poll.save()
    copies = []
    handed_out = bank.hand_out(course=poll.course, ids=plan.questions)
    for number, (source, content) in enumerate(handed_out.items()):
        copy = PollQuestion(poll=poll, number=number, source_id=source)
        copy.content, copy.anonymous = content, source in plan.anonymous
        copies.append(copy)
    PollQuestion.objects.bulk_create(copies)
    return poll


def _require_room(questions: int) -> None:
    if questions > a.MOST_QUESTIONS:
        why = gettext_noop("A poll has at most %(most)s questions.")
        raise Refused("too_many_questions", why, most=a.MOST_QUESTIONS)


def copy_afresh(poll: Poll) -> None:
    """A draft is asked as the bank has its questions on the day."""
    copies = {copy.source_id: copy for copy in poll.questions.all() if copy.source_id}
    for source, content in bank.hand_out(course=poll.course, ids=list(copies)).items():
        copies[source].content = content
    PollQuestion.objects.bulk_update(copies.values(), ["stored"])


def open_hall(poll: Poll, teacher: User) -> None:
    course = poll.course
    real = queries.running().filter(course=course).exclude(activity=None)
    if not poll.rehearsal and real.count() >= MOST_RUNNING:
        why = gettext_noop("This course has %(most)s unfinished polls. End one first.")
        raise Refused("too_many_polls", why, most=MOST_RUNNING)
    setup = Setup(poll.questions.count(), ranks=poll.podium or poll.race)
    poll.table = tables.open_table(game=KIND, host=teacher, options=setup, course=course)
    poll.save(update_fields=["table"])
    seating.follow_audience(poll)


def add_question(
    *,
    poll: Poll,
    teacher: User,
    content: Content,
    anonymous: bool = False,
    ask: bool = False,
    seconds: int | None = None,
) -> PollQuestion:
    """One made up on the spot. It is the poll's alone."""
    content, table_id = checked(content), queries.table_of(poll)
    changes.require_active(poll.course)
    with dealing(table_id) as dealer:
        number = dealer.snapshot.state.questions
        _require_room(number + 1)
        if content.picture and not (
            poll.course.pictures.filter(key=content.picture.key).update(handed_out=True)
        ):
            raise no_such_picture()
        dealer.play(a.Add(), dealer.context(by_host=True))
        copy = PollQuestion(poll=poll, number=number, anonymous=anonymous)
        [copy.content] = ready_to_ask(poll.course, [content])
        copy.save()
        dealer.reread()
        if ask:
            send(poll, teacher, "ask", question=number, seconds=seconds)
    return copy


def send(poll: Poll, teacher: User, kind: str, **fields: object) -> None:
    engine.act(queries.table_of(poll), teacher, with_id({"type": kind, **fields}))


@transaction.atomic
def delete_poll(*, poll: Poll, teacher: User) -> None:
    """For a rehearsal, a draft, or one that has given no marks."""
    if poll.activity is None:
        leave_hall(poll)
        poll.delete()
        return
    activities.delete(activity=poll.activity, teacher=teacher)


def leave_hall(poll: Poll) -> None:
    """Closes its table, and gives no marks for it."""
    if table_id := poll.table_id:
        with dealing(table_id) as dealer:
            Poll.objects.filter(pk=poll.pk).update(table=None)
            dealer.reread()
            dealer.close()
