"""A course's terms as files. Whoever asks gets only the terms that they may see."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts import heavy
from accounts.courses.models import Course
from accounts.limits import Limit
from accounts.models import User
from classroom.terms import queries
from classroom.terms.models import Term
from classroom.terms.term_file import Entry, export_terms
from documents.pdf import missing_characters
from documents.writing.downloads import download
from refusals import Refused, gettext_noop

PRINTINGS = Limit("term_cards", times=20, seconds=10 * 60)

_draw_cards: Callable[[list[Entry], str], Any]


def draw_cards_with(draw: Callable[[list[Entry], str], Any]) -> None:
    """The cards are the word quiz's, so it says how they are drawn."""
    global _draw_cards
    _draw_cards = draw


def as_json(user: User, course: Course, topic_id: int | None = None) -> HttpResponse:
    content = export_terms(_entries(user, course, topic_id))
    return download(content, f"{course.name} - {_('Terms')}", "json")


def as_cards(user: User, course: Course, topic_id: int | None = None) -> HttpResponse:
    entries = _entries(user, course, topic_id)
    PRINTINGS.spend(user.pk)
    content = heavy.cached(user, _draw_cards, entries, course.name).content
    return download(content, f"{course.name} - {_('Term cards')}", "pdf")


def unprintable(user: User, course: Course, topic_id: int | None) -> list[tuple[Term, list[str]]]:
    """The terms whose cards would show empty squares, each with the characters at fault."""
    terms = _terms(user, course, topic_id)
    texts = list(terms.values_list("pk", "text", "topic__name", "expansion", "description"))
    missing = heavy.cached(user, _missing_by_term, texts)
    return [(term, missing[term.pk]) for term in terms.filter(pk__in=missing)]


def _missing_by_term(texts: list[tuple[int, str, str, str, str]]) -> dict[int, list[str]]:
    return {pk: missing for pk, *own in texts if (missing := missing_characters(own))}


def _terms(user: User, course: Course, topic_id: int | None) -> QuerySet[Term]:
    terms = queries.terms_visible_to(user, course)
    return terms if topic_id is None else terms.filter(topic=topic_id)


def _entries(user: User, course: Course, topic_id: int | None) -> list[Entry]:
    if entries := queries.entries(_terms(user, course, topic_id)):
        return entries
    raise Refused("no_terms", gettext_noop("There are no terms yet."))
