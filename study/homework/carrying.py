"""A copy of a course has each homework's choices, with its dates at the same time of day."""

from datetime import datetime
from typing import Annotated

from django.utils import timezone
from msgspec import Meta

from accounts.courses.models import Course
from classroom.activities.carrying import drafts_of, travelling
from classroom.bank.models import Question
from classroom.copies.parts import Arrival, Value
from classroom.terms.models import Topic
from live import bulk
from study.homework import models
from study.homework.models import Homework, Item, Showing
from study.homework.services.planning import CHOICES, plan_of, require_plausible

Moment = Annotated[datetime, Meta(tz=True)]


class PackedHomework(Value, frozen=True):
    opens: Moment | None
    due: Moment
    closes: Moment
    questions: Annotated[list[int], Meta(max_length=models.MOST_QUESTIONS)]
    topics: frozenset[int]
    draw: Annotated[int, Meta(ge=0, le=models.MOST_QUESTIONS)]
    goal: Annotated[int, Meta(ge=0, le=models.LARGEST_GOAL)]
    attempts_allowed: Annotated[int, Meta(ge=1, le=models.MOST_ATTEMPTS)]
    minutes: Annotated[int, Meta(ge=0, le=models.MOST_MINUTES)]
    late_penalty: Annotated[int, Meta(ge=0, le=100)]
    showing: Showing

    def __post_init__(self) -> None:
        if not (self.opens or self.due) <= self.due <= self.closes:
            raise ValueError("`opens`, `due` and `closes` are out of order")


class Packed(Value, frozen=True):
    homework: dict[int, PackedHomework] = {}  # by activity


def pack(course: Course) -> Packed:
    own = course.homework.filter(activity__in=travelling(course)).order_by("pk")
    return Packed({each.activity_id: _packed(each) for each in own})


def _packed(homework: Homework) -> PackedHomework:
    plan = plan_of(homework)
    return PackedHomework(
        closes=homework.closes,
        questions=list(plan.questions),
        topics=frozenset(plan.topics),
        **{name: getattr(homework, name) for name in CHOICES},
    )


def unpack(packed: Packed, into: Arrival) -> None:
    drafts = drafts_of(models.KIND, list(packed.homework), into)
    for draft, each in zip(drafts, packed.homework.values(), strict=True):
        values = {name: getattr(each, name) for name in (*CHOICES, "closes")}
        for name in ("opens", "due", "closes"):
            require_plausible(values[name])
            values[name] = values[name] and timezone.localtime(values[name]) + into.later_by
        homework = into.course.homework.create(activity=draft, **values)
        homework.topics.set([into.find(Topic, topic) for topic in each.topics])
        sources = [into.find(Question, question) for question in each.questions]
        bulk.insert(
            [Item(homework=homework, number=q.pk, source=q, stored=q.stored) for q in sources]
        )
