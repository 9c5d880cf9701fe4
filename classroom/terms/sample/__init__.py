"""A course to try Recreo on: an invented class, and forty terms of school science.
An app adds a past of its own in a `sample_history.py`."""

from importlib.resources import files
from typing import Any

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Course
from accounts.courses.services import courses
from accounts.hooks import modules_named
from accounts.models import Role, User
from classroom.terms.importing import TERMS
from documents.tabular import Choice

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
def make_sample_course(teacher: User, *, with_history: bool = True) -> Course:
    """In the active language. Its first topics are open, so that there is something to practise."""
    course = courses.create(teacher=teacher, name=_("Science (sample course)"), is_sample=True)
    _fill(course, with_history)
    return course


@transaction.atomic
def add_demo() -> None:
    """Sees that the site has a sample course, taught by its admins or waiting for the first."""
    if not Course.objects.filter(is_sample=True).exists():
        course = Course.objects.create(name=_("Science (sample course)"), is_sample=True)
        course.teachers.set(User.objects.filter(role=Role.ADMIN, is_active=True))
        _fill(course)


def hand_demo_over(instance: User, created: bool, raw: bool, **_signal: Any) -> None:
    """Gives a new admin the sample course that nobody teaches yet, in their own language."""
    if created and not raw and instance.role == Role.ADMIN:
        for course in Course.objects.filter(is_sample=True, teachers=None):
            course.name = _("Science (sample course)")
            course.save()
            course.teachers.add(instance)
            course.columns.all().delete()
            course.topics.all().delete()
            _fill(course)


def _fill(course: Course, with_history: bool = True) -> None:
    for importer, content in ((ROSTER, roster_csv()), (TERMS, terms_json())):
        read = importer.read(content, importer.kind, Choice())
        importer.apply(course, importer.plan(course, read), False)
    first = list(course.topics.order_by("pk").values_list("pk", flat=True)[:OPEN_TOPICS])
    course.topics.filter(pk__in=first).update(is_open=True)
    if with_history and (teacher := course.teachers.order_by("pk").first()):
        for app in modules_named("sample_history").values():
            app.invent(course, teacher)
