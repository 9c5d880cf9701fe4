"""Whose homework is whose."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.courses.models import Course, Place
from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.activities.queries import activities_for, visible_to
from study.homework import timing
from study.homework.models import Attempt, Extension, Homework
from study.homework.results import Stage, line_of


class Task(NamedTuple):
    """A piece of homework, as one student has it."""

    homework: Homework
    due: datetime
    closes: datetime
    stage: Stage
    has_opened: bool
    is_overdue: bool

    @property
    def is_waiting(self) -> bool:
        return self.has_opened and self.stage in (Stage.NOT_STARTED, Stage.STARTED)


def homework_for(user: User, course: Course) -> QuerySet[Homework]:
    """What a member of staff runs, or what is a student's."""
    own = Q(activity__in=visible_to(user, course))
    begun = Attempt.objects.filter(place__user=user, place__removed=False).values("homework")
    return course.homework.filter(own | Q(pk__in=begun)).select_related("activity")


def one_for(user: User, course: Course, homework_id: int) -> Homework:
    return get_object_or_404(homework_for(user, course), pk=homework_id)


def attempt_for(user: User, course: Course, homework_id: int, attempt_id: int) -> Attempt:
    """The student's own, or one that a teacher may mark."""
    attempts, reach = one_for(user, course, homework_id).attempts.all(), reach_of(user, course)
    if reach.sees_marks:
        return get_object_or_404(reach.narrow(attempts, "place__section"), pk=attempt_id)
    return get_object_or_404(attempts, pk=attempt_id, place__user=user)


def places_in_play(user: User) -> QuerySet[Place]:
    own = user.places.filter(removed=False, course__archived=False)
    return own.select_related("course").order_by("pk")


def tasks_of(places: Iterable[Place], *, past_too: bool = False) -> list[Task]:
    """By date."""
    tasks = [task for place in places for task in _tasks(place, past_too)]
    return sorted(tasks, key=lambda task: task.due)


def _tasks(place: Place, past_too: bool) -> Iterable[Task]:
    now = timezone.now()
    every = Homework.objects.all() if past_too else timing.running(now)
    begun = Q(pk__in=place.homework_attempts.values("homework"))
    own = every.filter(Q(activity__in=activities_for(place)) | begun)
    extensions = {each.homework_id: each for each in Extension.objects.filter(place=place)}
    attempts = place.homework_attempts.order_by("-number").values_list("homework", "handed_in_at")
    first_handed_in = dict(attempts)
    for homework in own.select_related("activity", "course"):
        allowed = timing.allowance(homework, extensions.get(homework.pk))
        has_closed = allowed.closes <= now
        if homework.goal:
            stage = line_of(homework, place).stage
        elif homework.pk in first_handed_in:
            stage = Stage.DONE if first_handed_in[homework.pk] or has_closed else Stage.STARTED
        else:
            stage = Stage.MISSING if has_closed else Stage.NOT_STARTED
        if past_too or not has_closed:
            opened = homework.has_opened(now)
            yield Task(homework, allowed.due, allowed.closes, stage, opened, allowed.due <= now)
