"""One column, and one cell of it."""

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import localize
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker, course_teacher
from accounts.courses.models import Course
from accounts.courses.section_filter import section_filter
from accounts.forms import showing_refusal
from classroom.activities.kinds import kind_of
from classroom.activities.models import Column
from classroom.activities.queries import run_within
from classroom.gradebook import forms, scope, typed
from classroom.gradebook.book import columns_of, rows_in, weightings_of
from classroom.gradebook.cells import MISSED
from classroom.gradebook.filling.forms import UploadForm
from classroom.gradebook.services import columns, rulings


@allow(course_marker)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    form = forms.ColumnForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            made = columns.add(course=course, teacher=request.user, **form.cleaned_data)
            return redirect("gradebook:column", course.pk, made.pk)
    return render(request, "gradebook/new_column.html", {"course": course, "form": form})


@allow(course_marker)
def column(request: SignedInRequest, course: Course, column_id: int) -> HttpResponse:
    found, asked = scope.column_in(course, column_id), section_filter(request, course)
    reach, rows = asked.reach, rows_in(found, asked.narrow(course.places.all()))
    is_pasting = "paste" in request.POST
    paste = forms.PasteForm(request.POST if is_pasting else None)
    form = forms.MarksForm(None if is_pasting else request.POST or None, column=found, rows=rows)
    pasted = None
    if paste.is_valid():
        text, out_of = paste.cleaned_data["pasted"], paste.cleaned_data["out_of"]
        pasted = typed.read_pasted(text, [row.place for row in rows], out_of)
        form.fill(pasted.given)
    elif form.is_valid():
        with showing_refusal(form):
            count = rulings.enter(column=found, teacher=request.user, **form.cleaned_data)
            saved = ngettext("%(count)s cell changed.", "%(count)s cells changed.", count)
            messages.success(request, saved % {"count": count})
            return redirect(request.get_full_path())
    own = run_within(reach, course).filter(pk__in=[each.pk for each in found.activities.all()])
    values = {
        "course": course,
        "reach": reach,
        "column": found,
        "kind": kind_of(found.kind),
        "has_weight": weightings_of(course)[found.kind].weight > 0,
        "activities": [(each, kind_of(each.kind).marks_url(each)) for each in own.order_by("pk")],
        "has_absences": any(row.cell(found).standing in MISSED for row in rows),
        "joinable": _joinable(found) if reach.runs_course else [],
        "filter": asked,
        "form": form,
        "paste": paste,
        "pasted": pasted,
        "settings": forms.ColumnForm(None, column=found),
        "upload_form": UploadForm(),
    }
    return render(request, "gradebook/column.html", values)


def _joinable(found: Column) -> list[Column]:
    others = list(columns_of(found.course).filter(kind=found.kind))
    prefetch_related_objects([found, *others], "activities__sections")
    return [other for other in others if columns.can_join(found, other)]


@allow(course_teacher)
@require_POST
def change(request: SignedInRequest, course: Course, column_id: int) -> HttpResponse:
    found = scope.column_in(course, column_id)
    title, kind = request.POST.get("title", ""), request.POST.get("kind")
    columns.change(column=found, teacher=request.user, title=title, kind=kind)
    return redirect("gradebook:column", course.pk, found.pk)


@allow(course_teacher)
@require_POST
def delete(request: SignedInRequest, course: Course, column_id: int) -> HttpResponse:
    columns.delete(column=scope.column_in(course, column_id), teacher=request.user)
    return redirect("gradebook:book", course.pk)


@allow(course_teacher)
@require_POST
def join(request: SignedInRequest, course: Course, column_id: int) -> HttpResponse:
    found, asked = scope.column_in(course, column_id), request.POST.get("other")
    if not (other := next((each for each in columns_of(course) if str(each.pk) == asked), None)):
        raise Http404
    columns.join(column=found, other=other, teacher=request.user)
    return redirect("gradebook:column", course.pk, found.pk)


@allow(course_teacher)
@require_POST
def part(
    request: SignedInRequest, course: Course, column_id: int, activity_id: int
) -> HttpResponse:
    activity = get_object_or_404(scope.column_in(course, column_id).activities, pk=activity_id)
    columns.part(activity=activity, teacher=request.user)
    return redirect("gradebook:column", course.pk, column_id)


@allow(course_marker)
def cell(request: SignedInRequest, course: Course, column_id: int, place_id: int) -> HttpResponse:
    """A page of its own, whose form the gradebook also shows in a dialog."""
    found = scope.column_in(course, column_id)
    place = scope.place_for(request.user, course, place_id)
    [row] = rows_in(found, course.places.filter(pk=place.pk), with_leavers=True)
    now = row.cell(found)
    initial = {"mark": "" if now.value is None else localize(now.value), "reason": now.reason}
    form = forms.CellForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            change = {"given": form.given(), "reason": form.cleaned_data["reason"]}
            rulings.rule(column=found, teacher=request.user, place=place, **change)
            if "dialog" in request.GET:
                return HttpResponse(status=204)
            messages.success(request, _("Mark saved."))
            return redirect(reverse("gradebook:student", args=[course.pk, place.pk]))
    values = {"course": course, "column": found, "place": place, "cell": now, "form": form}
    return render(request, "gradebook/cell.html", values)
