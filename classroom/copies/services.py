"""Copying, exporting and importing a course."""

from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.http import HttpResponse

from accounts import heavy
from accounts.courses.models import Course
from accounts.courses.services import courses
from accounts.limits import Limit
from accounts.models import User
from classroom.copies import luggage
from classroom.copies.parts import Arrival, contradictory
from documents.errors import FileError
from documents.writing.downloads import download
from refusals import Malformed

MOST_WEEKS = 520
JOURNEYS = Limit("course_copies", times=30, seconds=10 * 60)


def copy(*, course: Course, teacher: User, name: str, weeks: int = 0) -> Course:
    JOURNEYS.spend(teacher.pk)
    return _arrive(heavy.run(teacher, luggage.packed, course), teacher, name, weeks)


def export(*, course: Course, teacher: User) -> HttpResponse:
    JOURNEYS.spend(teacher.pk)
    return download(heavy.run(teacher, luggage.written, course), course.name, luggage.EXTENSION)


def take_in(*, teacher: User, file: UploadedFile, name: str = "", weeks: int = 0) -> Course:
    """With no name, the course keeps the one in its file."""
    JOURNEYS.spend(teacher.pk)
    try:
        luggage.check_size(file.size or 0, file.name or "")
        packed = heavy.run(teacher, luggage.read, file.read(), file.name or "")
    except FileError as error:
        raise Malformed("bad_file", "%(why)s", why=str(error)) from None
    return _arrive(packed, teacher, name or packed.name, weeks)


def _arrive(packed: luggage.Luggage, teacher: User, name: str, weeks: int) -> Course:
    try:
        with transaction.atomic():
            arrival = Arrival(courses.create(teacher=teacher, name=name), teacher, weeks)
            for label, app in luggage.packers().items():
                app.unpack(packed.parts[label], arrival)
    except (IntegrityError, OverflowError):  # A name that is there twice, or a date past 9999.
        raise contradictory() from None
    return arrival.course
