"""Filling and editing a course's bank, and handing its questions to activities."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Max
from django.utils.translation import pgettext
from msgspec.structs import replace

from accounts.courses.models import Course
from accounts.courses.services.changes import hold
from accounts.models import User
from accounts.moderation import log
from classroom.bank import pictures, queries
from classroom.bank.content import Content, checked, settled
from classroom.bank.content.checking import no_such_picture
from classroom.bank.models import Question
from classroom.terms.models import Term, Topic
from classroom.terms.services import announce, topic_named
from documents.text import one_line
from live import bulk
from refusals import Refused, gettext_noop

MOST_QUESTIONS = 5000


class Draft(NamedTuple):
    content: Content
    topic: str = ""  # its name; a new one starts closed, and none is "General"
    term: Term | None = None  # the one that it was made from


@transaction.atomic
def add(*, course: Course, teacher: User, drafts: Sequence[Draft]) -> list[Question]:
    """At the end of the bank. One that is not valid refuses them all."""
    hold(course)
    _require_room(course, len(drafts))
    contents = _checked(course, [draft.content for draft in drafts])
    topics = {name: _topic(course, name) for name in dict.fromkeys(d.topic for d in drafts)}
    questions = [Question(topic=topics[draft.topic], term=draft.term) for draft in drafts]
    for question, content in zip(questions, contents, strict=True):
        question.content = content
    append(course, questions)
    log.record(actor=teacher, action="question.add", course=course, data={"count": len(drafts)})
    announce(course)
    return questions


def append(course: Course, questions: Sequence[Question]) -> None:
    """Saves new questions that have been checked. Hold the course first."""
    _require_room(course, len(questions))
    last = queries.questions_of(course).aggregate(last=Max("position", default=0))["last"]
    for position, question in enumerate(questions, last + 1):
        question.position = position
    bulk.insert(questions)


@transaction.atomic
def change(
    *,
    course: Course,
    teacher: User,
    question_id: int,
    content: Content | None = None,
    topic: str | None = None,
) -> Question:
    """Activities keep the copy that they took."""
    hold(course)
    [question] = queries.named(course, [question_id])
    if content is not None:
        [question.content] = _checked(course, [content])
    if topic is not None:
        question.topic = _topic(course, topic)
    question.save()
    pictures.drop_unused(course)
    _note_change(question, teacher)
    announce(course)
    return question


@transaction.atomic
def duplicate(*, course: Course, teacher: User, question_id: int) -> Question:
    """The copy comes right after it."""
    hold(course)
    [question] = queries.named(course, [question_id])
    draft = Draft(question.content, question.topic.name, question.term)
    [copy] = add(course=course, teacher=teacher, drafts=[draft])
    later = queries.questions_of(course).filter(position__gt=question.position)
    later.update(position=F("position") + 1)
    copy.position = question.position + 1
    copy.save(update_fields=["position"])
    return copy


@transaction.atomic
def reorder(*, course: Course, ids: Sequence[int]) -> None:
    """Puts those questions in that order, in the places that they have between them."""
    hold(course)
    questions = queries.named(course, ids)
    for question, position in zip(questions, sorted(q.position for q in questions), strict=True):
        question.position = position
    bulk.update(questions, ["position"])


@transaction.atomic
def refile(*, course: Course, teacher: User, ids: Sequence[int], topic: str) -> None:
    hold(course)
    found = [question.pk for question in queries.named(course, ids)]
    Question.objects.filter(pk__in=found).update(topic=_topic(course, topic))
    log.record(actor=teacher, action="question.change", course=course, data={"count": len(found)})
    announce(course)


@transaction.atomic
def remove(*, course: Course, teacher: User, ids: Sequence[int]) -> None:
    hold(course)
    found = [question.pk for question in queries.named(course, ids)]
    Question.objects.filter(pk__in=found).delete()
    pictures.drop_unused(course)
    log.record(actor=teacher, action="question.remove", course=course, data={"count": len(found)})
    announce(course)


def hand_out(*, course: Course, ids: Sequence[int]) -> dict[int, Content]:
    """An activity's own copies, by question and in the order given, whatever topics are open."""
    questions = queries.named(course, ids)
    contents = queries.ready_to_ask(course, [question.content for question in questions])
    keys = {question.picture_key for question in questions}
    course.pictures.filter(key__in=keys).update(handed_out=True)
    return {question.pk: content for question, content in zip(questions, contents, strict=True)}


@transaction.atomic
def settle(
    *, course: Course, teacher: User, question_id: int | None, copy: Content, text: str, right: bool
) -> Content:
    """Gives the activity's copy with a close answer accepted or turned down.

    The bank's question remembers it, unless it is gone or has another key by now.
    """
    hold(course)
    question = queries.questions_of(course).filter(pk=question_id or 0).first()
    if question and question.content.accepted[:1] == copy.accepted[:1]:
        question.content = settled(question.content, text, right=right)
        question.save()
        _note_change(question, teacher)
    return settled(copy, text, right=right)


def _require_room(course: Course, more: int) -> None:
    if queries.questions_of(course).count() + more > MOST_QUESTIONS:
        message = gettext_noop("A course has at most %(most)s questions.")
        raise Refused("too_many_questions", message, most=MOST_QUESTIONS)


def _checked(course: Course, contents: Sequence[Content]) -> list[Content]:
    """A picture's size is the one that is stored, whatever was sent."""
    sizes = {key: size for key, *size in course.pictures.values_list("key", "width", "height")}
    whole = []
    for content in map(checked, contents):
        if content.picture:
            if content.picture.key not in sizes:
                raise no_such_picture()
            width, height = sizes[content.picture.key]
            content = replace(content, picture=replace(content.picture, width=width, height=height))
        whole.append(content)
    return whole


def _topic(course: Course, name: str) -> Topic:
    return topic_named(course, one_line(name) or pgettext("topic", "General"))


def _note_change(question: Question, teacher: User) -> None:
    course, subject = question.topic.course, f"question:{question.pk}"
    log.record(actor=teacher, action="question.change", course=course, subject=subject)
