"""Programs written for the first release read and write the quiz's own rows, and know nothing of
activities or the gradebook. This keeps the two in step."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.signals import post_delete, post_save

from classroom.activities.models import Activity, Column, Mark, State
from classroom.activities.signals import credits_paid
from classroom.gradebook.models import Habit, Weighting
from quiz.marks.models import FinalMark, Preferences
from quiz.models import KIND, WEIGHT, Quiz


def connect() -> None:
    post_save.connect(give_an_activity, Quiz)
    post_delete.connect(_take_its_activity, Quiz)
    post_save.connect(_follow_preferences, Preferences)
    post_save.connect(_copy_policy, Weighting)
    post_save.connect(_copy_layout, Habit)
    credits_paid.connect(_copy_payments)


def give_an_activity(instance: Quiz, **_signal: Any) -> None:
    quiz = instance
    if quiz.activity_id or quiz.rehearsal:
        return
    same = {"course_id": quiz.course_id, "kind": KIND, "title": quiz.title}
    quiz.activity = Activity.objects.create(
        column=Column.objects.create(**same),
        state=State.CLOSED if quiz.closed_at else State.OPEN,
        opened_at=quiz.created_at,
        closed_at=quiz.closed_at,
        **same,
    )
    Quiz.objects.filter(pk=quiz.pk).update(activity=quiz.activity)


def _take_its_activity(instance: Quiz, **_signal: Any) -> None:
    if instance.activity_id:
        Activity.objects.filter(pk=instance.activity_id).delete()
        Column.objects.filter(course=instance.course_id, by_hand=False, activities=None).delete()


def _follow_preferences(instance: Preferences, **_signal: Any) -> None:
    course, policy, layout = instance.course, {"policy": instance.policy}, instance.layout
    Weighting.objects.update_or_create(
        course=course, kind=KIND, defaults=policy, create_defaults={**policy, "weight": WEIGHT}
    )
    Habit.objects.update_or_create(course=course, defaults={"layout": layout})


def _copy_policy(instance: Weighting, **_signal: Any) -> None:
    if instance.kind == KIND:
        _copy(Preferences(course_id=instance.course_id, policy=instance.policy), "policy")


def _copy_layout(instance: Habit, **_signal: Any) -> None:
    _copy(Preferences(course_id=instance.course_id, layout=instance.layout), "layout")


def _copy(row: Preferences, field: str) -> None:
    """Not by `save`, which would send it back."""
    Preferences.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["course"], update_fields=[field]
    )


def _copy_payments(marks: QuerySet[Mark], **_signal: Any) -> None:
    finals = FinalMark.objects.filter(
        participant__quiz__activity__in=marks.values("activity"),
        participant__place__in=marks.values("place"),
    )
    own = Mark.objects.filter(
        activity__quiz__participants=OuterRef("participant"),
        place__participations=OuterRef("participant"),
    )
    finals.update(credits_paid=Coalesce(Subquery(own.values("credits_paid")), 0))
