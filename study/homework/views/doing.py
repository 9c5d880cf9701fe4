"""A student's pages."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest, allow, course_member
from accounts.courses.models import Course
from accounts.courses.queries import place_of
from accounts.courses.reach import reach_of
from study.homework import queries, timing
from study.homework.results import line_of
from study.homework.services import working
from study.homework.sheets import sheet_of
from study.homework.views import following


@allow(course_member)
def listing(request: SignedInRequest, course: Course) -> HttpResponse:
    if not (place := place_of(request.user, course)):
        return redirect("activities:list", course.pk)
    tasks, now = queries.tasks_of([place], past_too=True), timezone.now()
    values = {
        "course": course,
        "tasks": [task for task in tasks if task.closes > now],
        "past": [task for task in reversed(tasks) if task.closes <= now],
    }
    return render(request, "homework/list.html", values)


@allow(course_member)
@never_cache
def page(request: SignedInRequest, course: Course, homework_id: int) -> HttpResponse:
    homework, now = queries.one_for(request.user, course, homework_id), timezone.now()
    if homework.activity.is_draft:
        return redirect("homework:edit", course.pk, homework.pk)
    if not (place := place_of(request.user, course)):
        return following.progress(request, homework)
    if request.method == "POST":
        attempt = working.start(homework=homework, place=place)
        return redirect("homework:attempt", course.pk, homework.pk, attempt.pk)
    line = line_of(homework, place)
    values = {
        "course": course,
        "homework": homework,
        "line": line,
        "has_opened": homework.has_opened(now),
        "has_closed": line.allowed.closes <= now or course.archived,
        "is_overdue": line.allowed.due <= now,
        "shows_score": homework.goal or timing.shows_score(homework, now, line.allowed),
        "size": homework.draw or homework.items.filter(void=False).count(),
        "minutes": homework.minutes * place.extra_time,
    }
    return render(request, "homework/own.html", values)


@allow(course_member)
@never_cache
def attempt(
    request: SignedInRequest, course: Course, homework_id: int, attempt_id: int
) -> HttpResponse:
    found = queries.attempt_for(request.user, course, homework_id, attempt_id)
    for_teacher = reach_of(request.user, course).sees_marks
    data = {
        "sheet": sheet_of(found, for_teacher=for_teacher),
        "api": f"courses/{course.pk}/homework/{homework_id}/attempts/{attempt_id}/",
        "back": found.homework.get_absolute_url(),
        "reads_only": for_teacher,
    }
    values = {"attempt": found, "homework": found.homework, "data": data}
    return render(request, "homework/attempt.html", values)
