"""The gradebook, its weights, and one student's page."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.formats import localize
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, allow, course_marker, course_member, course_teacher
from accounts.courses.models import Course
from accounts.courses.queries import place_of
from accounts.courses.section_filter import section_filter
from classroom.activities import news
from classroom.activities.kinds import kind_of
from classroom.activities.models import State
from classroom.activities.queries import run_within
from classroom.gradebook import forms, grid, scope
from classroom.gradebook.book import book_for, is_counted, leading_kind, weightings_of
from classroom.gradebook.filling.forms import UploadForm
from classroom.gradebook.records import record_of
from classroom.gradebook.services.weights import weigh

# A browser takes seconds to lay out a whole semester of a large class.
COLUMNS_IN_A_PAGE = 30
OPEN_NAMED = 6


@allow(course_marker)
def book(request: SignedInRequest, course: Course) -> HttpResponse:
    asked, leading = section_filter(request, course), leading_kind().key
    reach, section = asked.reach, asked.chosen
    if request.method == "POST" and (form := forms.PolicyForm(request.POST)).is_valid():
        course_teacher.enforce(request.user, course.pk)
        weigh(course=course, teacher=request.user, kind=leading, **form.cleaned_data)
        return redirect("gradebook:book", course.pk)
    found = scope.book_within(request.user, course, section.pk if section else None)
    kinds = [(kind_of(each.kind), each) for each in found.weightings]
    kind = request.GET.get("kind")
    columns = [each for each in found.columns if each.kind == kind] or found.columns
    page = Paginator(columns[::-1], COLUMNS_IN_A_PAGE).get_page(request.GET.get("page"))
    unclosed = run_within(reach, course).filter(state=State.OPEN, column__in=found.columns)
    unclosed = unclosed.prefetch_related("sections").order_by("pk")
    is_plain = [each.kind for each in found.weightings] == [leading]
    values = {
        "course": course,
        "reach": reach,
        "book": found,
        "has_marks": any(map(is_counted, found.columns)),
        "filter": asked,
        "section": section,
        "kinds": kinds,
        "page": page,
        "rows": grid.drawn(found.rows, list(page)),
        "still_open": [
            (each, kind_of(each.kind).marks_url(each)) for each in unclosed[:OPEN_NAMED]
        ],
        "more_open": unclosed.count() > OPEN_NAMED,
        "form": is_plain and forms.PolicyForm(initial={"policy": found.weightings[0].policy}),
        "upload_form": UploadForm(),
    }
    return render(request, "gradebook/book.html", values)


@allow(course_teacher)
def weights(request: SignedInRequest, course: Course) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    each = [forms.WeightingForm(data, weighting=one) for one in weightings_of(course).values()]
    if all(form.is_valid() for form in each):
        with transaction.atomic():
            for form in each:
                weigh(course=course, teacher=request.user, kind=form.kind.key, **form.cleaned_data)
        messages.success(request, _("Weights saved."))
        return redirect("gradebook:book", course.pk)
    return render(request, "gradebook/weights.html", {"course": course, "forms": each})


@allow(course_marker)
def student(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    place = scope.place_for(request.user, course, place_id)
    values = {"course": course, "place": place, "record": record_of(place, with_empty=True)}
    return render(request, "gradebook/student.html", values)


@allow(course_marker)
def row(request: SignedInRequest, course: Course, place_id: int) -> JsonResponse:
    """For the gradebook's page, once a cell has changed: the student's cells, drawn afresh."""
    found = book_for(scope.place_for(request.user, course, place_id))
    known = {str(column.pk): column for column in found.columns}
    asked = [pk for pk in request.GET.get("columns", "").split(",")[:COLUMNS_IN_A_PAGE] if pk]
    if not set(asked) <= known.keys():
        raise Http404
    [drawn] = grid.drawn(found.rows, [known[each] for each in asked])
    mark = drawn.row.mark
    return JsonResponse({"mark": "–" if mark is None else localize(mark), "cells": drawn.cells})


@allow(course_member)
def mine(request: SignedInRequest, course: Course) -> HttpResponse:
    if not (place := place_of(request.user, course)):
        return redirect("gradebook:book", course.pk)
    values = {
        "course": course,
        "record": record_of(place),
        "class_news": news.of_class(course.pk),
        "own_news": news.of_place(place.pk),
    }
    return render(request, "gradebook/mine.html", values)
