"""Downloads of one quiz's marks, and filling the teacher's own gradebook with them."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker
from accounts.courses.models import Course
from classroom.gradebook.views import files
from quiz.marks.sources import Source
from quiz.queries import begun_quiz_for


def _source(request: SignedInRequest, course: Course, quiz_id: int | None) -> Source:
    quiz = None if quiz_id is None else begun_quiz_for(request.user, course, quiz_id)
    return Source(course, quiz, request.user)


def _address(source: Source, name: str, *more: int) -> str:
    return reverse(name, args=[source.course.pk, *filter(None, [source.quiz_id]), *more])


def _home(source: Source) -> str:
    return _address(source, "marks:quiz" if source.quiz else "gradebook:book")


@allow(course_marker)
def download(
    request: SignedInRequest, course: Course, extension: str, quiz_id: int | None = None
) -> HttpResponse:
    return _source(request, course, quiz_id).download(extension)


@allow(course_marker)
@require_POST
def upload(request: SignedInRequest, course: Course, quiz_id: int | None = None) -> HttpResponse:
    source = _source(request, course, quiz_id)
    return files.keep(
        request, course, _home(source), lambda kept: _address(source, "marks:preview", kept.pk)
    )


@allow(course_marker)
def preview(
    request: SignedInRequest, course: Course, upload_id: int, quiz_id: int | None = None
) -> HttpResponse:
    source = _source(request, course, quiz_id)
    title = source.quiz.title if source.quiz else _("Gradebook")
    return files.show(request, [source], upload_id, _home(source), title)
