"""Turns an edition's rows into Question cards. Every card that anybody sees is made here.

`sections` are the ids of those whom the cards are for. With none, they are for the whole course.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from msgspec import Struct

from accounts.courses.models import Course
from classroom.bank.queries import withheld
from classroom.terms.blanking import blank_out
from classroom.terms.models import Term
from classroom.terms.queries import terms_of, topics_open_throughout
from classroom.terms.rivals import Rivals
from modulopoly import edition as data
from modulopoly import from_bank
from modulopoly.models import Edition, Question


class Source(Struct, frozen=True, array_like=True):
    question: int
    topic: int | None = None
    terms: tuple[int, ...] = ()  # all that the card names, its own first


class Card(NamedTuple):
    source: Source
    face: data.Question
    is_open: bool
    banked: int | None = None  # the bank's question that it follows


def rows_of(
    edition: Edition, *, closed_too: bool = False, sections: Collection[int] = ()
) -> QuerySet[Question]:
    terms, banked = terms_of(edition.course), from_bank.candidates(edition.course)
    written = Q(term=None, banked=None)
    if not closed_too:
        opened = topics_open_throughout(edition.course, sections)
        terms, banked = terms.filter(topic__in=opened), banked.filter(topic__in=opened)
        banked = banked.exclude(pk__in=withheld(edition.course))
        written &= Q(topic=None) | Q(topic__in=opened)
    followed = Q(term__in=terms.values("pk")) | Q(banked__in=banked.values("pk"))
    return edition.questions.filter(written | followed).order_by("pk")


def make(course: Course, rows: QuerySet[Question], sections: Collection[int] = ()) -> list[Card]:
    """A term with no other to stand beside it as a wrong answer makes no card."""
    rivals = Rivals(course, sections)
    cards = (
        _card(row, rivals) for row in rows.select_related("topic", "term__topic", "banked__topic")
    )
    return [card for card in cards if card and len(card.face.choices) > 1]


def _card(row: Question, rivals: Rivals) -> Card | None:
    if row.term:
        return _term_card(row, row.term, rivals)
    if row.banked:
        face, topic = from_bank.card_of(row.banked), row.banked.topic_id
        is_open = topic in rivals.open_topics
        return Card(Source(row.pk, topic), face, is_open, row.banked.pk) if face else None
    return _written_card(row, rivals.open_topics)


def _written_card(row: Question, open_topics: set[int]) -> Card:
    topic = row.topic.name if row.topic else ""
    face = data.Question(
        row.text, tuple(row.choices), row.answer, tuple(row.also), topic, in_order=row.in_order
    )
    return Card(Source(row.pk, row.topic_id), face, not row.topic or row.topic_id in open_topics)


def _term_card(row: Question, term: Term, rivals: "Rivals") -> Card:
    wrong = rivals.of(term)
    also = tuple(name for name in term.names[1:] if len(name) <= data.LONGEST_CHOICE)
    face = data.Question(
        question=_shortened(blank_out(term.description, *term.names)),
        choices=tuple(sorted([term.text, *(word.text for word in wrong)], key=str.casefold)),
        answer=term.text,
        also=also,
        topic=term.topic.name,
        from_term=True,
    )
    source = Source(row.pk, terms=(term.pk, *(word.term for word in wrong)))
    return Card(source, face, term.topic_id in rivals.open_topics)


def _shortened(text: str) -> str:
    return text if len(text) <= data.LONGEST_QUESTION else f"{text[: data.LONGEST_QUESTION - 1]}…"


def closed_among(
    course: Course, sources: Sequence[Source], sections: Collection[int] = ()
) -> list[int]:
    """The places of those sources that name something that students may not see now."""
    named = {term for source in sources for term in source.terms}
    opened = _open_topics(course, sections)
    shown = terms_of(course).filter(pk__in=named, topic__in=opened)
    visible = set(shown.values_list("pk", flat=True))
    closed_topics = set(course.topics.values_list("pk", flat=True)) - opened
    filed = Question.objects.filter(pk__in=[source.question for source in sources])
    topics = dict(filed.values_list("pk", Coalesce("banked__topic", "topic")))
    reserved = set(filed.filter(banked__in=withheld(course)).values_list("pk", flat=True))
    return [
        place
        for place, source in enumerate(sources)
        if topics.get(source.question, source.topic) in closed_topics
        or source.question in reserved
        or not visible.issuperset(source.terms)
    ]


def _open_topics(course: Course, sections: Collection[int]) -> set[int]:
    return set(topics_open_throughout(course, sections).values_list("pk", flat=True))
