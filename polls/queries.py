from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.courses.models import Course, Place
from accounts.courses.reach import reach_of, sections_within
from accounts.models import User
from classroom.activities.queries import shared_with, visible_to
from polls.models import Poll, PollQuestion
from tables.models import Status


def polls_for(user: User, course: Course) -> QuerySet[Poll]:
    """Those that a member of staff runs, with the rehearsals, or those that are a student's."""
    own = Q(activity__in=visible_to(user, course))
    if reach_of(user, course).is_staff:
        own |= Q(activity=None)
    return course.polls.filter(own).select_related("activity")


def poll_for(user: User, course: Course, poll_id: int) -> Poll:
    return get_object_or_404(polls_for(user, course), pk=poll_id)


def question_of(poll: Poll, number: int) -> PollQuestion:
    return get_object_or_404(poll.questions, number=number)


def table_of(poll: Poll) -> int:
    if poll.table_id is None:
        raise Http404
    return poll.table_id


def running() -> QuerySet[Poll]:
    return Poll.objects.filter(table__status=Status.PLAYING)


def marked_by(user: User, course: Course, poll_id: int) -> Poll:
    """One that any of this teacher's students had, though they may not be the one to run it."""
    reach = reach_of(user, course)
    sections = list(sections_within(reach, course)) if reach.is_limited else []
    theirs = Q(activity=None) | Q(activity__in=shared_with(course, sections))
    return get_object_or_404(course.polls.filter(theirs).exclude(table=None), pk=poll_id)


class Reader(NamedTuple):
    poll: Poll
    place: Place
    is_student: bool


def reader_of(user: User, course: Course, poll_id: int, place_id: int) -> Reader:
    """A student's answers are for their teachers, and for themselves once the poll has ended."""
    reach = reach_of(user, course)
    if reach.sees_marks:
        polls, places = course.polls.all(), reach.narrow(course.places.all())
    else:
        polls = course.polls.filter(table__status=Status.FINISHED)
        places = course.places.filter(user=user, removed=False)
    found = get_object_or_404(polls, pk=poll_id), get_object_or_404(places, pk=place_id)
    return Reader(*found, is_student=not reach.sees_marks)
