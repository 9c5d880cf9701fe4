from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, allow, anyone, course_member
from accounts.courses.models import Course
from accounts.courses.queries import teaches


@allow(course_member)
def overview(request: SignedInRequest, course: Course) -> HttpResponse:
    page = "course_teacher" if teaches(request.user, course) else "course_student"
    return render(request, "courses/course.html", {"course": course, "page": page})


@allow(anyone)
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    return redirect("home")
