"""A course's terms as files. Whoever asks gets only the terms that they may see."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.courses.models import Course
from accounts.limits import Limit
from accounts.models import User
from accounts.refusals import Refused, gettext_noop
from documents.writing.downloads import download
from quiz.terms import queries
from quiz.terms.cards import cards_pdf
from quiz.terms.term_file import Entry, export_terms

PRINTINGS = Limit("term_cards", times=20, seconds=10 * 60)


def as_json(user: User, course: Course, topic_id: int | None = None) -> HttpResponse:
    content = export_terms(_entries(user, course, topic_id))
    return download(content, f"{course.name} - {_('Terms')}", "json")


def as_cards(user: User, course: Course, topic_id: int | None = None) -> HttpResponse:
    entries = _entries(user, course, topic_id)
    PRINTINGS.spend(user.pk)
    content = cards_pdf(entries, course.name).content
    return download(content, f"{course.name} - {_('Term cards')}", "pdf")


def _entries(user: User, course: Course, topic_id: int | None) -> list[Entry]:
    terms = queries.terms_visible_to(user, course)
    if entries := queries.entries(terms if topic_id is None else terms.filter(topic=topic_id)):
        return entries
    raise Refused("no_terms", gettext_noop("There are no terms yet."))
