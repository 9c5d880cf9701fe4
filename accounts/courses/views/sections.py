"""A course's sections, and the people who work in only part of it."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses import queries
from accounts.courses.forms import PostForm, SectionForm
from accounts.courses.models import Course
from accounts.courses.services import posts, sections
from accounts.forms import showing_refusal


@allow(course_teacher)
def section_list(request: SignedInRequest, course: Course) -> HttpResponse:
    form = SectionForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            sections.add(course=course, teacher=request.user, **form.cleaned_data)
            return redirect("courses:sections", course.pk)
    sizes = dict(queries.roster(course).order_by().values_list("section").annotate(Count("pk")))
    values = {
        "course": course,
        "form": form,
        "sections": [(each, sizes.get(each.pk, 0)) for each in queries.sections_of(course)],
        "in_none": sizes.get(None, 0),
    }
    return render(request, "courses/sections.html", values)


@allow(course_teacher)
@require_POST
def rename(request: SignedInRequest, course: Course, section_id: int) -> HttpResponse:
    section = get_object_or_404(course.sections, pk=section_id)
    sections.rename(section=section, teacher=request.user, name=request.POST.get("name", ""))
    messages.success(request, _("Saved."))
    return redirect("courses:sections", course.pk)


@allow(course_teacher)
@require_POST
def remove(request: SignedInRequest, course: Course, section_id: int) -> HttpResponse:
    sections.remove(section=get_object_or_404(course.sections, pk=section_id), teacher=request.user)
    return redirect("courses:sections", course.pk)


@allow(course_teacher)
def appoint(request: SignedInRequest, course: Course, post_id: int | None = None) -> HttpResponse:
    post = None if post_id is None else get_object_or_404(course.posts, pk=post_id)
    form = PostForm(request.POST or None, sections=queries.sections_of(course), post=post)
    if form.is_valid():
        with showing_refusal(form):
            made = posts.appoint(course=course, teacher=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            is_oneself = made.user == request.user
            return redirect(course) if is_oneself else redirect("courses:settings", course.pk)
    return render(request, "courses/post.html", {"course": course, "post": post, "form": form})


@allow(course_teacher)
@require_POST
def dismiss(request: SignedInRequest, course: Course, post_id: int) -> HttpResponse:
    posts.dismiss(post=get_object_or_404(course.posts, pk=post_id), teacher=request.user)
    return redirect("courses:settings", course.pk)
