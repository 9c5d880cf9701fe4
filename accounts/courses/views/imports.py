"""Uploading a list, saying which column is which, and previewing what would change."""

from typing import Any, NoReturn

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import heavy
from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.importing import forms, uploads
from accounts.courses.importing.importers import IMPORTERS, Importer, preview_url
from accounts.courses.importing.who_is_who import WhoIsWhoForm
from accounts.courses.models import Course, Upload
from documents.errors import FileError, listed
from documents.tabular import AmbiguousColumns, Choice, read_table

LINES_SHOWN = 300


@allow(course_teacher)
@sensitive_post_parameters()
def upload(request: SignedInRequest, course: Course, kind: str) -> HttpResponse:
    importer = IMPORTERS[kind]
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = forms.UploadForm(importer, *sent)
    if form.is_valid():
        kept = uploads.keep(course=course, teacher=request.user, kind=kind, **form.source._asdict())
        return redirect(preview_url(kept))
    values = {"course": course, "importer": importer, "form": form}
    return render(request, "courses/import/upload.html", values)


@allow(course_teacher)
@never_cache
def preview(request: SignedInRequest, course: Course, upload_id: int) -> HttpResponse:
    file = uploads.waiting(course, request.user).filter(pk=upload_id, kind__in=IMPORTERS).first()
    if file is None:
        messages.info(request, _("That file has been saved or discarded, or has expired."))
        return _next_file(request, course) or redirect(course)
    importer, content = IMPORTERS[file.kind], bytes(file.content)
    if "discard" in request.POST:
        return _move_on(request, file, importer, saved=False)

    values = {"course": course, "importer": importer, "file": file}
    choice = forms.choice_in(request.GET, importer)
    ticked = request.POST.getlist("sections") if "sections_asked" in request.POST else None
    try:
        if "ask" in request.GET or forms.field_chosen_twice(request.GET):
            cause = "" if "ask" in request.GET else _("choose each field for one column only.")
            heavy.run(request.user, _ask_for_columns, file.kind, content, file.name, choice, cause)
        compared = importer.compare(
            course=course,
            teacher=request.user,
            content=content,
            name=file.name,
            choice=choice,
            sections=ticked,
        )
    except AmbiguousColumns as doubt:
        return render(request, "courses/import/columns.html", values | forms.asking(doubt, choice))
    except FileError as error:
        values |= {"problems": listed(error.problems), "form": forms.UploadForm(importer)}
        return render(request, "courses/import/upload.html", values | _askable(content))

    plan = compared.plan
    who = WhoIsWhoForm(plan, request.POST if request.method == "POST" else None)
    if "look_again" in request.POST:
        who.errors.clear()
    elif ticked is not None and request.POST.get("seen") != plan.fingerprint:
        messages.info(request, _("The preview has changed. Check it, and save again."))
    elif who.is_valid():
        importer.save(
            course=course,
            teacher=request.user,
            read=compared.read,
            compared=compared,
            remove_missing=request.POST.get("missing") == "remove",
            seen=request.POST.get("seen", ""),
            answers=who.answers,
        )
        messages.success(request, _("“%(file)s” has been imported.") % {"file": file.name})
        return _move_on(request, file, importer, saved=True)

    news = [line for kind in ("changed", "returning", "added") for line in plan.by_status[kind]]
    values |= {
        "plan": plan,
        "who": who,
        "removes": request.POST["missing"] == "remove"
        if "missing" in request.POST
        else plan.looks_whole,
        "summary": importer.summary(plan),
        "remarks": listed(plan.remarks),
        "lines": news[:LINES_SHOWN],
        "more_lines": max(0, len(news) - LINES_SHOWN),
        "missing": plan.missing[:LINES_SHOWN],
    }
    return render(request, importer.template, values | _askable(content))


def _move_on(
    request: SignedInRequest, file: Upload, importer: Importer, *, saved: bool
) -> HttpResponse:
    course = file.course
    file.delete()
    if not file.guided:
        return redirect(importer.list_page, course.pk)
    if following := _next_file(request, course):
        return following
    ready = saved and course.places.exists()
    return redirect(importer.next_page, course.pk) if ready else redirect(course)


def _next_file(request: SignedInRequest, course: Course) -> HttpResponse | None:
    """Of those that came with a new course. Back, to one that is saved, leads on to it too."""
    following = uploads.waiting(course, request.user).filter(guided=True).first()
    return redirect(preview_url(following)) if following else None


def _askable(content: bytes) -> dict[str, Any]:
    """JSON and XML name their own fields."""
    return {"has_columns": content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] not in (b"[", b"{", b"<")}


def _ask_for_columns(kind: str, content: bytes, name: str, choice: Choice, cause: str) -> NoReturn:
    """Asks which column is which, though the reader has no doubt."""
    fields = IMPORTERS[kind].fields
    table = read_table(content, name, fields, Choice(sheet=choice.sheet, encoding=choice.encoding))
    raise AmbiguousColumns(
        name, cause, fields=fields, sheet=table.sheet, header=table.header, guess=table.columns
    )
