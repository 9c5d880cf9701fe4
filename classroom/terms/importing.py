"""Importing a term list. A term keeps its row, and so its history and its clue overrides."""

from collections import Counter
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.courses.importing.importers import Importer
from accounts.courses.importing.plans import Line, Plan, pair, plan_of, updated
from accounts.courses.models import Course
from classroom.terms import services, term_file
from classroom.terms.models import Term, Topic
from classroom.terms.term_file.entries import DEFAULT_TOPIC
from documents.text import fold
from live import bulk

_LABELS = {
    "text": _("Term"),
    "topic": _("Topic"),
    "expansion": _("Expansion"),
    "description": _("Description"),
    "forbidden": _("Forbidden words"),
    "accepted": _("Accepted answers"),
}


def plan(course: Course, read: term_file.TermList) -> Plan[Term]:
    topics = {topic.name: topic for topic in course.topics.all()}
    for name in dict.fromkeys(entry.topic for entry in read.terms):
        topics.setdefault(name, Topic(course=course, name=name))
    terms = [_term(entry, topics[entry.topic]) for entry in read.terms]
    rows = Term.with_removed.filter(topic__course=course).select_related("topic")
    known = list(rows.order_by("pk"))
    keys = [
        lambda term: (term.text, term.topic.name, term.description),
        lambda term: (fold(term.text), term.topic.name),
        lambda term: fold(term.text),
        lambda term: term.description,
    ]
    has_topics = any(entry.topic != DEFAULT_TOPIC for entry in read.terms)
    fields = [field for field in _LABELS if has_topics or field != "topic"]
    lines = [
        updated(old, _news(new, fields), _LABELS) if old else Line(new)
        for old, new in zip(pair(known, terms, keys), terms, strict=True)
    ]
    return plan_of(known, lines, read.remarks)


def apply(course: Course, plan: Plan[Term], remove_missing: bool) -> None:
    if remove_missing:
        Term.objects.filter(pk__in=[term.pk for term in plan.missing]).update(removed=True)
    services.require_room(course, len(plan.new) + len(plan.by_status["returning"]))
    topics = {line.item.topic.name: line.item.topic for line in plan.lines}
    Topic.objects.bulk_create(topic for topic in topics.values() if topic.pk is None)
    written = [*_LABELS, "removed"]
    for line in plan.lines:
        line.item.topic = line.item.topic  # Takes the key that a new topic has just been given.
    bulk.update(plan.altered, written)
    bulk.insert(plan.new)
    services.announce(course)


def summary(plan: Plan[Term]) -> dict[str, Any]:
    arriving = [
        line
        for line in plan.lines
        if line.status in ("added", "returning")
        or any(d.field == "topic" for d in line.differences)
    ]
    topics = Topic.objects.filter(pk__in={line.item.topic.pk for line in arriving})
    opened = set(
        topics.filter(Q(is_open=True) | Q(open_for__isnull=False)).values_list("pk", flat=True)
    )
    return {
        "topics": list(Counter(line.item.topic.title for line in plan.lines).items()),
        "shown_at_once": sum(line.item.topic.pk in opened for line in arriving),
    }


def _rows(course: Course) -> list[QuerySet[Any]]:
    return [course.topics.all(), Term.with_removed.filter(topic__course=course)]


def _term(entry: term_file.Entry, topic: Topic) -> Term:
    return Term(
        topic=topic,
        text=entry.term,
        expansion=entry.expansion,
        description=entry.description,
        forbidden=list(entry.forbidden),
    )


def _news(term: Term, fields: list[str]) -> dict[str, Any]:
    """What the file leaves empty stays, since the teacher may have added it in the browser."""
    return {field: getattr(term, field) for field in fields if getattr(term, field)}


TERMS = Importer(
    kind="terms",
    title=_("Terms"),
    help=_(
        "Terms with their topics and descriptions: a spreadsheet, JSON, a Moodle glossary, or an "
        "export from Quizlet or Anki."
    ),
    example=_("Term; Topic; Description\nComet; Space; Ball of ice and dust with a bright tail"),
    fields=term_file.FIELDS,
    read=term_file.read_terms,
    plan=plan,
    apply=apply,
    template="terms/import.html",
    summary=summary,
    list_page="terms:list",
    upload_page="terms:import",
    preview_page="terms:preview",
    next_page="quiz:new",
    rows=_rows,
)
