"""Downloads, and filling the teacher's own gradebook: of one quiz's marks, or of the course's."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import heavy
from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.importing import uploads
from accounts.courses.importing.forms import encoding_in
from accounts.courses.models import Course, Upload
from documents.errors import FileError
from documents.limits import MAX_BYTES
from documents.tabular import Choice
from documents.writing.patching.original import Original
from quiz.marks import forms
from quiz.marks.filling import columns
from quiz.marks.filling.layout import Layout, find_layout
from quiz.marks.filling.plan import Plan, plan_for
from quiz.marks.sources import Source

UPLOAD_KIND = "gradebook"


def _source(request: SignedInRequest, course: Course, quiz_id: int | None) -> Source:
    quiz = None if quiz_id is None else get_object_or_404(course.quizzes, pk=quiz_id)
    return Source(course, quiz, request.user)


def _address(source: Source, name: str, *more: int) -> str:
    return reverse(name, args=[source.course.pk, *filter(None, [source.quiz_id]), *more])


def _home(source: Source) -> str:
    return _address(source, "marks:quiz" if source.quiz else "marks:gradebook")


@allow(course_teacher)
def download(
    request: SignedInRequest, course: Course, extension: str, quiz_id: int | None = None
) -> HttpResponse:
    return _source(request, course, quiz_id).download(extension)


@allow(course_teacher)
@require_POST
def upload(request: SignedInRequest, course: Course, quiz_id: int | None = None) -> HttpResponse:
    source = _source(request, course, quiz_id)
    form = forms.UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        messages.error(request, " ".join(map(str, form.errors["file"])))
        return redirect(_home(source))
    file = form.cleaned_data["file"]
    content = file.read(MAX_BYTES + 1)
    try:
        heavy.run(request.user, columns.open_gradebook, content, file.name)
    except FileError as error:
        messages.error(request, str(error))
        return redirect(_home(source))
    kept = uploads.keep(
        course=course, teacher=request.user, kind=UPLOAD_KIND, name=file.name, content=content
    )
    return redirect(_address(source, "marks:preview", kept.pk))


@allow(course_teacher)
def preview(
    request: SignedInRequest, course: Course, upload_id: int, quiz_id: int | None = None
) -> HttpResponse:
    source = _source(request, course, quiz_id)
    own = uploads.waiting(course, request.user).filter(kind=UPLOAD_KIND)
    if not (kept := own.filter(pk=upload_id).first()):
        messages.error(request, _("That file is no longer kept here. Upload it again."))
        return redirect(_home(source))
    try:
        return _preview_or_file(request, source, kept)
    except FileError as error:
        messages.error(request, str(error))
        return redirect(request.get_full_path() if request.method == "POST" else _home(source))


def _preview_or_file(request: SignedInRequest, source: Source, kept: Upload) -> HttpResponse:
    roles = [each.key for each in columns.CHOOSABLE] if source.quiz else ["id", "email", "mark"]
    choice, confirmed = None, False
    if request.method == "POST":
        choice = forms.chosen_in(request.POST, roles)
        # Nothing is downloaded that the teacher has not seen in a preview.
        was_seen = request.POST.get("seen") == forms.signature(choice)
        confirmed = "download" in request.POST and was_seen
    file = (bytes(kept.content), kept.name, encoding_in(request.GET))
    original, layout, plan = heavy.run(request.user, _examine, source, *file, choice)
    if plan and confirmed and not layout.doubts:
        return source.fill(plan)
    values = {
        "course": source.course,
        "quiz": source.quiz,
        "back": _home(source),
        "file": kept.name,
        "upload": kept,
        "layout": layout,
        "plan": plan,
        "form": forms.LayoutForm(original, layout, roles),
        "changed": "download" in request.POST and not confirmed,
    }
    return render(request, "marks/preview.html", values)


def _examine(
    source: Source, content: bytes, name: str, encoding: str | None, choice: Choice | None
) -> tuple[Original, Layout, Plan | None]:
    original = columns.open_gradebook(content, name, encoding)
    if choice is None:
        layout = source.layout_in(original)
    else:
        layout = find_layout(original, source.entries, choice)
    ready = "mark" in layout.chosen and layout.recognised
    return original, layout, plan_for(original, layout, source.entries) if ready else None
