from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, allow, course_teacher, teacher
from accounts.courses.models import Course
from accounts.forms import showing_refusal
from classroom.copies import services
from classroom.copies.forms import CopyForm, FileForm


@allow(course_teacher)
def copy(request: SignedInRequest, course: Course) -> HttpResponse:
    form = CopyForm(request.POST or None, initial={"name": course.name})
    if form.is_valid():
        with showing_refusal(form):
            made = services.copy(course=course, teacher=request.user, **form.cleaned_data)
            return _welcome_to(made, request)
    return render(request, "copies/copy.html", {"course": course, "form": form})


@allow(course_teacher)
def export(request: SignedInRequest, course: Course) -> HttpResponse:
    return services.export(course=course, teacher=request.user)


@allow(teacher)
def take_in(request: SignedInRequest) -> HttpResponse:
    form = FileForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with showing_refusal(form):
            return _welcome_to(services.take_in(teacher=request.user, **form.cleaned_data), request)
    return render(request, "copies/import.html", {"form": form})


def _welcome_to(course: Course, request: SignedInRequest) -> HttpResponse:
    done = _("Here is the new course. Its activities are drafts and its topics are closed.")
    messages.success(request, done)
    return redirect(course)
