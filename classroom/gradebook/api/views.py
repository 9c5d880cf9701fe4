from functools import cache
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts import heavy
from accounts.access import course_marker, course_member, course_teacher
from accounts.courses.api.sections import BY_SECTION
from accounts.courses.models import Course
from accounts.courses.queries import place_of, sections_named
from accounts.models import User
from accounts.rest.bodies import validated
from accounts.rest.views import RuledView
from classroom.activities.models import Column
from classroom.gradebook import scope
from classroom.gradebook.api import serializers as shapes
from classroom.gradebook.book import columns_of, weightings_of
from classroom.gradebook.cells import Cell
from classroom.gradebook.models import Standing
from classroom.gradebook.records import record_of
from classroom.gradebook.services import columns, rulings, weights
from classroom.gradebook.typed import Given


def described(summary: str, request: Any, responses: Any, **more: Any) -> Any:
    return extend_schema(
        summary=summary, request=request, responses=responses, tags=["marks"], **more
    )


class BookView(RuledView):
    rule = course_marker

    def column(self) -> Column:
        return scope.column_in(self.course, self.kwargs["column_id"])

    def section_id(self) -> int | None:
        if not (name := self.request.query_params.get("section")):
            return None
        return sections_named(self.course, [name], self.reach)[0].pk

    def given(self, shape: type[Serializer], *, partial: bool = False) -> dict[str, Any]:
        return dict(validated(shape(data=self.request.data, partial=partial)))

    def record(self, place_id: int) -> Response:
        place = scope.place_for(self.user, self.course, place_id)
        return Response(shapes.BookRecord(record_of(place, with_empty=True)).data)


def _table(teacher: User, course: Course, section_id: int | None) -> dict[str, Any]:
    book, serializer = scope.book_within(teacher, course, section_id), shapes.BookCell()

    @cache  # Many cells are alike.
    def shown(cell: Cell) -> dict[str, Any]:
        return serializer.to_representation(cell)

    students = [
        {
            "place": row.place.pk,
            "name": row.place.name,
            "section": row.place.section.name if row.place.section else None,
            "cells": [shown(row.cell(column)) for column in book.columns],
            "kinds": {share.weighting.kind: share.mark for share in row.shares},
            "mark": row.mark,
        }
        for row in book.rows
    ]
    return {
        "weights": list(shapes.BookWeighting(weightings_of(course).values(), many=True).data),
        "columns": list(shapes.BookColumn(book.columns, many=True).data),
        "students": students,
    }


class Table(BookView):
    @described("The whole gradebook", None, shapes.BookTable, parameters=[BY_SECTION])
    def get(self, request: Request, **_path: int) -> Response:
        return Response(heavy.run(self.user, _table, self.user, self.course, self.section_id()))


class Weight(BookView):
    rule = course_teacher

    @described("Set what a kind of activity is worth", shapes.BookWeighting, shapes.BookWeighting)
    def put(self, request: Request, kind: str, **_path: int) -> Response:
        asked = self.given(shapes.BookWeighting)
        weights.weigh(course=self.course, teacher=self.user, kind=kind, **asked)
        return Response(shapes.BookWeighting(weightings_of(self.course)[kind]).data)


class Columns(BookView):
    @described("List the gradebook's columns", None, shapes.BookColumn(many=True))
    def get(self, request: Request, **_path: int) -> Response:
        page = self.paginate_queryset(columns_of(self.course))
        return self.get_paginated_response(shapes.BookColumn(page, many=True).data)

    @described("Add a column by hand", shapes.BookColumn, {201: shapes.BookColumn})
    def post(self, request: Request, **_path: int) -> Response:
        made = columns.add(course=self.course, teacher=self.user, **self.given(shapes.BookColumn))
        return Response(shapes.BookColumn(made).data, status=201)


class OneColumn(BookView):
    rule = course_teacher

    @described("Rename a column, or move one by hand", shapes.BookColumn, shapes.BookColumn)
    def patch(self, request: Request, **_path: int) -> Response:
        column = self.column()
        columns.change(
            column=column, teacher=self.user, **self.given(shapes.BookColumn, partial=True)
        )
        return Response(shapes.BookColumn(self.column()).data)

    @described("Delete a column by hand, with its marks", None, {204: None})
    def delete(self, request: Request, **_path: int) -> Response:
        columns.delete(column=self.column(), teacher=self.user)
        return Response(status=204)


class Join(BookView):
    rule = course_teacher

    @described("Join another section's column to this one", shapes.BookJoin, shapes.BookColumn)
    def post(self, request: Request, **_path: int) -> Response:
        column = self.column()
        other = scope.column_in(self.course, self.given(shapes.BookJoin)["other"])
        columns.join(column=column, other=other, teacher=self.user)
        return Response(shapes.BookColumn(self.column()).data)


class Part(BookView):
    rule = course_teacher

    @described("Give an activity a column of its own", None, {201: shapes.BookColumn})
    def post(self, request: Request, activity_id: int, **_path: int) -> Response:
        activity = get_object_or_404(self.column().activities, pk=activity_id)
        made = columns.part(activity=activity, teacher=self.user)
        return Response(shapes.BookColumn(made).data, status=201)


def _given(sent: dict[str, Any]) -> Given | None:
    return Given(Standing(sent["standing"]), sent["mark"]) if sent["standing"] else None


class ColumnMarks(BookView):
    @described("Set many cells of a column by hand", shapes.BookEntries, shapes.BookChanged)
    def put(self, request: Request, **_path: int) -> Response:
        column, sent = self.column(), self.given(shapes.BookEntries)
        cells = {each["place"]: _given(each) for each in sent["students"]}
        count = rulings.enter(column=column, teacher=self.user, cells=cells, reason=sent["reason"])
        return Response({"changed": count})


class OneCell(BookView):
    @described("Set one cell by hand, or undo that", shapes.BookRuling, shapes.BookRecord)
    def put(self, request: Request, place_id: int, **_path: int) -> Response:
        column, place = self.column(), scope.place_for(self.user, self.course, place_id)
        sent = self.given(shapes.BookRuling)
        change = {"given": _given(sent), "reason": sent["reason"]}
        rulings.rule(column=column, teacher=self.user, place=place, **change)
        return self.record(place_id)


class Student(BookView):
    @described("A student's attendance and marks", None, shapes.BookRecord)
    def get(self, request: Request, place_id: int, **_path: int) -> Response:
        return self.record(place_id)


class Mine(BookView):
    rule = course_member

    @described("How your own course mark is reached", None, shapes.BookRecord)
    def get(self, request: Request, **_path: int) -> Response:
        if not (place := place_of(self.user, self.course)):
            raise Http404
        return Response(shapes.BookRecord(record_of(place)).data)
