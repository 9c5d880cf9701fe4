"""The part of the gradebook that a teacher may see, or has asked for."""

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404

from accounts.courses.models import Course, Place
from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.activities.models import Column
from classroom.gradebook.book import Book, book_of, columns_of


def places_of(teacher: User, course: Course, section_id: int | None = None) -> QuerySet[Place]:
    places = reach_of(teacher, course).narrow(course.places.all())
    return places.filter(Q(section=section_id) if section_id else Q())


def place_for(teacher: User, course: Course, place_id: int) -> Place:
    return get_object_or_404(places_of(teacher, course), pk=place_id)


def column_in(course: Course, column_id: int) -> Column:
    return get_object_or_404(columns_of(course), pk=column_id)


def book_within(teacher: User, course: Course, section_id: int | None = None) -> Book:
    """Without the columns that only other sections have."""
    book = book_of(course, places_of(teacher, course, section_id))
    prefetch_related_objects(list(book.columns), "activities__sections")
    if not section_id and not reach_of(teacher, course).is_limited:
        return book
    sections = {row.place.section_id for row in book.rows}
    filled = {column for row in book.rows for column in row.cells}

    def is_theirs(column: Column) -> bool:
        return any(
            each.whole_course or sections.intersection(each.section_ids)
            for each in column.activities.all()
        )

    columns = [
        each for each in book.columns if each.by_hand or each.pk in filled or is_theirs(each)
    ]
    return Book(columns, book.weightings, book.rows)
