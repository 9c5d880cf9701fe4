"""Downloads, and filling the teacher's own gradebook. A kind's pages use `keep` and `show` too."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import heavy
from accounts.access import SignedInRequest, allow, course_marker
from accounts.courses.importing import uploads
from accounts.courses.importing.forms import encoding_in
from accounts.courses.models import Course, Upload
from accounts.courses.section_filter import section_filter
from classroom.gradebook.filling import columns, forms, several
from classroom.gradebook.filling.layout import Layout
from classroom.gradebook.filling.plan import Plan, plan_for
from classroom.gradebook.sources import Source, batch_of, fill, sources_named
from documents.errors import FileError
from documents.limits import MAX_BYTES
from documents.tabular import Choice
from documents.writing.patching.original import Original

UPLOAD_KIND = "gradebook"


def _sources(request: SignedInRequest, course: Course, names: Sequence[str]) -> list[Source]:
    section = section_filter(request, course).chosen
    return sources_named(course, request.user, names, section.pk if section else None)


@allow(course_marker)
def download(request: SignedInRequest, course: Course, extension: str) -> HttpResponse:
    return _sources(request, course, [])[0].download(extension)


@allow(course_marker)
@require_POST
def upload(request: SignedInRequest, course: Course) -> HttpResponse:
    _sources(request, course, names := request.POST.getlist("marks"))
    asked = {"marks": ",".join(names), "section": request.GET.get("section")}
    query = urlencode({name: value for name, value in asked.items() if value})

    def preview_of(kept: Upload) -> str:
        return f"{reverse('gradebook:preview', args=[course.pk, kept.pk])}?{query}".rstrip("?")

    return keep(request, course, reverse("gradebook:book", args=[course.pk]), preview_of)


@allow(course_marker)
def preview(request: SignedInRequest, course: Course, upload_id: int) -> HttpResponse:
    names = [name for name in request.GET.get("marks", "").split(",") if name]
    home = reverse("gradebook:book", args=[course.pk])
    return show(request, _sources(request, course, names), upload_id, home, _("Gradebook"))


def keep(
    request: SignedInRequest, course: Course, home: str, preview_of: Callable[[Upload], str]
) -> HttpResponse:
    form = forms.UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        messages.error(request, " ".join(map(str, form.errors["file"])))
        return redirect(home)
    file = form.cleaned_data["file"]
    content = file.read(MAX_BYTES + 1)
    try:
        heavy.run(request.user, columns.open_gradebook, content, file.name)
    except FileError as error:
        messages.error(request, str(error))
        return redirect(home)
    kept = uploads.keep(
        course=course, teacher=request.user, kind=UPLOAD_KIND, name=file.name, content=content
    )
    return redirect(preview_of(kept))


def show(
    request: SignedInRequest, sources: Sequence[Source], upload_id: int, home: str, home_title: str
) -> HttpResponse:
    """The preview or, once the teacher has seen it, the filled file."""
    course = sources[0].course
    own = uploads.waiting(course, request.user).filter(kind=UPLOAD_KIND)
    if not (kept := own.filter(pk=upload_id).first()):
        messages.error(request, _("That file is no longer kept here. Upload it again."))
        return redirect(home)
    try:
        values = {"course": course, "back": home, "back_title": home_title}
        return _preview_or_file(request, sources, kept, values)
    except FileError as error:
        messages.error(request, str(error))
        return redirect(request.get_full_path() if request.method == "POST" else home)


def _preview_or_file(
    request: SignedInRequest, sources: Sequence[Source], kept: Upload, values: dict[str, Any]
) -> HttpResponse:
    is_one = len(sources) == 1
    roles = sources[0].roles if is_one else [*several.WHO, *several.roles_for(len(sources))]
    choice, confirmed = Choice(), False
    if request.method == "POST":
        choice = forms.chosen_in(request.POST, roles)
        # Nothing is downloaded that the teacher has not seen in a preview.
        was_seen = request.POST.get("seen") == forms.signature(choice)
        confirmed = "download" in request.POST and was_seen
    file = (bytes(kept.content), kept.name, encoding_in(request.GET))
    original, layout, plans, batch = heavy.run(request.user, _examine, sources, *file, choice)
    if plans and confirmed and not layout.doubts:
        return fill(sources, plans)
    values |= {
        "file": kept.name,
        "upload": kept,
        "cautions": [each.caution for each in sources if each.caution],
        "layout": layout,
        "plans": plans,
        "plan": plans[0] if plans else None,
        "has_marks": any(plan.marks for plan in plans),
        "form": forms.SeveralForm(original, batch)
        if batch
        else forms.LayoutForm(original, layout, roles),
        "changed": "download" in request.POST and not confirmed,
    }
    return render(request, "gradebook/preview.html", values)


def _examine(
    sources: Sequence[Source], content: bytes, name: str, encoding: str | None, choice: Choice
) -> tuple[Original, Layout, Sequence[Plan], several.Batch | None]:
    original, source = columns.open_gradebook(content, name, encoding), sources[0]
    if len(sources) > 1:
        batch = batch_of(sources, original, choice)
        return original, batch.students, batch.plans, batch
    layout = source.layout_in(original, choice)
    ready = "mark" in layout.chosen and layout.recognised
    return original, layout, [plan_for(original, layout, source.entries)] if ready else [], None
