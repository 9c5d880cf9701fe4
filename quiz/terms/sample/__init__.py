"""A course to try Recreo on: an invented class, and forty terms of school science."""

from importlib.resources import files

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Course
from accounts.courses.services import courses
from accounts.models import User
from documents.tabular import Choice
from quiz.terms import services
from quiz.terms.importing import TERMS

OPEN_TOPICS = 3


def roster_csv() -> bytes:
    """24 invented students, 12 in each group."""
    return files(__name__).joinpath("roster.csv").read_bytes()


def terms_json(language: str | None = None) -> bytes:
    """In `en`, `es` or `fr`: by default, the active language."""
    name = f"{(language or translation.get_language() or 'en')[:2]}.json"
    found = files(__name__).joinpath(name)
    return (found if found.is_file() else files(__name__).joinpath("en.json")).read_bytes()


@transaction.atomic
def make_sample_course(teacher: User) -> Course:
    """In the active language. Its first topics are open, so that there is something to practise."""
    course = courses.create(teacher=teacher, name=_("Sample course: science"), is_sample=True)
    for importer, content in ((ROSTER, roster_csv()), (TERMS, terms_json())):
        read = importer.read(content, importer.kind, Choice())
        importer.save(course=course, teacher=teacher, read=read, remove_missing=False)
    first = list(course.topics.order_by("pk")[:OPEN_TOPICS])
    services.set_gate(course=course, teacher=teacher, topics=first, is_open=True)
    return course
