"""A course's front page and its settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import switches
from accounts.access import SignedInRequest, allow, course_member, course_teacher, teacher
from accounts.courses import namesakes, queries
from accounts.courses.forms import EraseForm, NameForm, SwitchesForm, TeacherForm
from accounts.courses.importing import uploads
from accounts.courses.importing.forms import NewCourseForm
from accounts.courses.importing.importers import IMPORTERS, preview_url
from accounts.courses.models import Course
from accounts.courses.reach import reach_of
from accounts.courses.services import courses
from accounts.forms import showing_refusal


@allow(teacher)
def new(request: SignedInRequest) -> HttpResponse:
    form = NewCourseForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with showing_refusal(form):
            course = courses.create(teacher=request.user, name=form.cleaned_data["name"])
            kept = [
                uploads.keep(
                    course=course, teacher=request.user, kind=kind, guided=True, **file._asdict()
                )
                for kind in IMPORTERS
                if (file := form.cleaned_data.get(kind))
            ]
            return redirect(preview_url(kept[0]) if kept else course)
    return render(request, "courses/new.html", {"form": form})


@allow(course_member)
def overview(request: SignedInRequest, course: Course) -> HttpResponse:
    page = "course_teacher" if reach_of(request.user, course).is_staff else "course_student"
    return render(request, "courses/course.html", {"course": course, "page": page})


@allow(course_teacher)
def settings(request: SignedInRequest, course: Course) -> HttpResponse:
    form = NameForm(request.POST or None, initial={"name": course.name})
    if form.is_valid():
        with showing_refusal(form):
            courses.change(course=course, teacher=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("courses:settings", course.pk)
    values = {
        "course": course,
        "form": form,
        "teachers": course.teachers.order_by("pk"),
        "posts": queries.posts_of(course),
        "has_sections": course.sections.exists(),
        "switches_form": SwitchesForm(course=course),
        "teacher_form": TeacherForm(),
        "left_with_a_username": queries.left_with_a_username(course),
        "details": namesakes.details(course),
        "erase_form": EraseForm(auto_id="erase_%s"),
    }
    return render(request, "courses/settings.html", values)


@allow(course_teacher)
@require_POST
def add_teacher(request: SignedInRequest, course: Course) -> HttpResponse:
    username = request.POST.get("username", "")
    colleague = courses.add_teacher(course=course, teacher=request.user, username=username)
    messages.success(request, _("%(name)s now teaches this course.") % {"name": colleague.name})
    return redirect("courses:settings", course.pk)


@allow(course_teacher)
@require_POST
def remove_teacher(request: SignedInRequest, course: Course, user_id: int) -> HttpResponse:
    colleague = get_object_or_404(course.teachers, pk=user_id)
    courses.remove_teacher(course=course, teacher=request.user, colleague=colleague)
    return (
        redirect("home") if colleague == request.user else redirect("courses:settings", course.pk)
    )


@allow(course_teacher)
@require_POST
def archive(request: SignedInRequest, course: Course) -> HttpResponse:
    archived = request.POST.get("archived") == "yes"
    courses.change(course=course, teacher=request.user, archived=archived)
    return redirect("courses:settings", course.pk)


@allow(course_teacher)
@require_POST
def erase(request: SignedInRequest, course: Course) -> HttpResponse:
    courses.erase(course=course, teacher=request.user, name=request.POST.get("name", ""))
    messages.success(request, _("The course has been erased."))
    return redirect("home")


@allow(course_teacher)
@require_POST
def set_switches(request: SignedInRequest, course: Course) -> HttpResponse:
    form = SwitchesForm(request.POST, course=course)
    if form.is_valid():
        switches.set_for_course(course=course, teacher=request.user, **form.cleaned_data)
        messages.success(request, _("Saved."))
    return redirect("courses:settings", course.pk)
