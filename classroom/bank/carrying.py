"""A copy of a course has its bank, and the pictures that it or an activity shows."""

from collections.abc import Iterable
from typing import Annotated

from django.db.models import Q
from msgspec import Meta
from msgspec.structs import replace

from accounts.courses.models import Course
from classroom.bank import pictures, queries, scaling
from classroom.bank.content import Content, checked
from classroom.bank.content.checking import no_such_picture
from classroom.bank.models import Question
from classroom.bank.services import MOST_QUESTIONS
from classroom.copies.parts import Arrival, Value
from classroom.terms.models import Term, Topic

MOST_PICTURES = 10_000


class PackedQuestion(Value, frozen=True):
    id: int
    topic: int
    content: Content
    term: int | None = None


class Packed(Value, frozen=True):
    questions: Annotated[tuple[PackedQuestion, ...], Meta(max_length=MOST_QUESTIONS)] = ()
    pictures: Annotated[tuple[scaling.Scaled, ...], Meta(max_length=MOST_PICTURES)] = ()


def pack(course: Course) -> Packed:
    questions = queries.questions_of(course).order_by("position", "pk")
    listed = set(Term.objects.filter(topic__course=course).values_list("pk", flat=True))
    shown = course.pictures.filter(Q(key__in=questions.values("picture_key")) | Q(handed_out=True))
    return Packed(
        tuple(
            PackedQuestion(q.pk, q.topic_id, q.content, q.term_id if q.term_id in listed else None)
            for q in questions
        ),
        tuple(
            scaling.Scaled(each.key, bytes(each.large), bytes(each.small), each.width, each.height)
            for each in shown.order_by("pk")
        ),
    )


def check(packed: Packed) -> Packed:
    for picture in packed.pictures:
        scaling.require_ours(picture)
    questions = (replace(each, content=checked(each.content)) for each in packed.questions)
    return replace(packed, questions=tuple(questions))


def unpack(packed: Packed, into: Arrival) -> None:
    pictures.keep(course=into.course, pictures=packed.pictures)
    _pictures_of(into, (each.content for each in packed.questions))
    rows = []
    for position, each in enumerate(packed.questions, 1):
        topic, term = into.find(Topic, each.topic), into.find_if_any(Term, each.term)
        question = Question(topic=topic, term=term, position=position)
        question.content = each.content
        rows.append((each.id, question))
    into.save(rows)


def hand_out(into: Arrival, copies: Iterable[Content]) -> None:
    """For the copies of questions that a new draft keeps."""
    into.course.pictures.filter(key__in=_pictures_of(into, copies)).update(handed_out=True)


def _pictures_of(into: Arrival, contents: Iterable[Content]) -> set[str]:
    keys = {content.picture.key for content in contents if content.picture}
    if keys.difference(into.course.pictures.values_list("key", flat=True)):
        raise no_such_picture()
    return keys
