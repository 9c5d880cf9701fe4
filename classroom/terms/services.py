"""Editing a course's terms, and opening its topics to the students."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.courses.models import Course, Section
from accounts.courses.services.changes import hold
from accounts.courses.services.sections import require_standing
from accounts.models import User
from accounts.moderation import log
from classroom.terms import gate
from classroom.terms.filing import holds_anything
from classroom.terms.models import Term, Topic
from classroom.terms.signals import gate_moved
from classroom.terms.term_file.reader import MAX_FORBIDDEN, MAX_TERM, MAX_TERMS, MAX_TOPIC
from documents.text import one_line, tidy
from refusals import Malformed, Refused, gettext_noop

MAX_ACCEPTED = 20


def add(*, course: Course, teacher: User, **values: Any) -> Term:
    return change(course=course, teacher=teacher, term=Term(), **values)


@transaction.atomic
def change(*, course: Course, teacher: User, term: Term, **values: Any) -> Term:
    """Sets any of `text`, `topic` (a name), `expansion`, `description`, `forbidden`, `accepted`
    and `removed`.
    """
    hold(course)
    is_new = term.pk is None
    if is_new:
        require_room(course, 1)
    else:
        term.refresh_from_db()
        require_room(course, int(term.removed and values.get("removed") is False))
    for field in values.keys() & {"text", "expansion"}:
        setattr(term, field, one_line(values[field]))
    term.description = tidy(values.get("description", term.description))
    for field in values.keys() & {"forbidden", "accepted"}:
        setattr(term, field, list(dict.fromkeys(filter(None, map(one_line, values[field])))))
    term.removed = values.get("removed", term.removed)
    if not term.text or not term.description:
        raise Malformed("bad_term", gettext_noop("A term needs a name and a description."))
    if len(term.forbidden) > MAX_FORBIDDEN or any(len(word) > MAX_TERM for word in term.forbidden):
        message = gettext_noop("At most %(most)s forbidden words, of %(length)s characters each.")
        raise Malformed("bad_forbidden", message, most=MAX_FORBIDDEN, length=MAX_TERM)
    if len(term.accepted) > MAX_ACCEPTED or any(len(each) > MAX_TERM for each in term.accepted):
        message = gettext_noop("At most %(most)s accepted answers, of %(length)s characters each.")
        raise Malformed("bad_accepted", message, most=MAX_ACCEPTED, length=MAX_TERM)
    if "topic" in values:
        term.topic = topic_named(course, values["topic"])
    term.save()
    action = "term.add" if is_new else "term.remove" if term.removed else "term.change"
    log.record(actor=teacher, action=action, course=course, subject=f"term:{term.pk}")
    announce(course)
    return term


@transaction.atomic
def forget_clue_override(*, term: Term, teacher: User, word: str) -> None:
    term.refresh_from_db(from_queryset=Term.with_removed.select_for_update())
    term.clue_overrides.pop(word, None)
    term.save(update_fields=["clue_overrides"])
    course = term.topic.course
    log.record(actor=teacher, action="term.change", course=course, subject=f"term:{term.pk}")


@transaction.atomic
def set_gate(
    *,
    course: Course,
    teacher: User,
    topics: Sequence[Topic],
    is_open: bool,
    sections: Sequence[Section] = (),
) -> None:
    """For those sections or, with none, for everyone."""
    hold(course)
    require_standing(course, sections)
    ids = [topic.pk for topic in topics]
    data = {"topics": ids}
    if sections:
        (gate.open_for if is_open else gate.close_for)(course, ids, sections)
        data["sections"] = [section.pk for section in sections]
    else:
        gate.set_for_everyone(course, ids, is_open)
    action = "topic.open" if is_open else "topic.close"
    log.record(actor=teacher, action=action, course=course, data=data)
    announce(course)


@transaction.atomic
def rename_topic(*, topic: Topic, teacher: User, name: str) -> None:
    course, name = topic.course, _topic_name(name)
    hold(course)
    if namesake := course.topics.filter(name=name).exclude(pk=topic.pk).first():
        if course.topics.filter(holds_anything(), pk=namesake.pk).exists():
            raise Refused("topic_name_taken", gettext_noop("Another topic has that name."))
        Term.with_removed.filter(topic=namesake).update(topic=topic)
        namesake.delete()
    topic.name = name
    topic.save(update_fields=["name"])
    log.record(actor=teacher, action="topic.rename", course=course, subject=f"topic:{topic.pk}")
    announce(course)


@transaction.atomic
def remove_topic(*, topic: Topic, teacher: User) -> None:
    course = topic.course
    hold(course)
    topic.terms.update(removed=True)
    log.record(actor=teacher, action="topic.remove", course=course, subject=f"topic:{topic.pk}")
    announce(course)


def topic_named(course: Course, name: str) -> Topic:
    """Made if the course has none of that name. Hold the course first."""
    return course.topics.get_or_create(name=_topic_name(name))[0]


def require_room(course: Course, more: int) -> None:
    if Term.objects.filter(topic__course=course).count() + more > MAX_TERMS:
        message = gettext_noop("A course has at most %(most)s terms.")
        raise Refused("too_many_terms", message, most=MAX_TERMS)


def announce(course: Course) -> None:
    # Nobody sees an empty topic, so it must not be found open when it is filled again.
    filled = course.topics.filter(holds_anything()).values("pk")
    empty = course.topics.exclude(pk__in=filled).values_list("pk", flat=True)
    gate.set_for_everyone(course, list(empty), is_open=False)
    transaction.on_commit(lambda: gate_moved.send(Course, course_id=course.pk), robust=True)


def _topic_name(name: str) -> str:
    if not 0 < len(one_line(name)) <= MAX_TOPIC:
        message = gettext_noop("A topic needs a name or a number, of at most %(most)s characters.")
        raise Malformed("bad_topic", message, most=MAX_TOPIC)
    return one_line(name)
