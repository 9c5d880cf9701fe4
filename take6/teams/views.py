from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker, course_member, course_teacher
from accounts.courses.codes import in_fours
from accounts.courses.models import Course
from accounts.courses.queries import place_of, roster
from accounts.courses.reach import reach_of
from classroom.check_in.invitations import link
from take6.teams import queries, services
from take6.teams.forms import SizesForm
from take6.teams.models import LONGEST_NAME


@allow(course_member)
def teams(request: SignedInRequest, course: Course) -> HttpResponse:
    return _page(request, course)


def _page(request: SignedInRequest, course: Course, **more: Any) -> HttpResponse:
    sizes, reach = queries.sizes_of(course), reach_of(request.user, course)
    own = queries.team_of(request.user, course)
    alone = reach.narrow(roster(course)).filter(membership=None)
    values = {
        "course": course,
        "sizes": sizes,
        "form": SizesForm(initial=model_to_dict(sizes) if sizes else None),
        "reach": reach,
        "teams": queries.teams_of(course),
        "own": own,
        "code": own and in_fours(own.code),
        "without_a_team": alone.values_list("name", flat=True) if reach.is_staff else (),
        "longest_name": LONGEST_NAME,
        "news": services.news_of(course.pk),
    }
    return render(request, "teams/teams.html", values | more)


@allow(course_teacher)
@require_POST
def set_sizes(request: SignedInRequest, course: Course) -> HttpResponse:
    form = SizesForm(request.POST)
    if not form.is_valid():
        return _page(request, course, form=form)
    services.set_sizes(course=course, teacher=request.user, **form.cleaned_data)
    return redirect("teams:list", course.pk)


@allow(course_member)
@require_POST
def found(request: SignedInRequest, course: Course) -> HttpResponse:
    services.found(course=course, user=request.user, name=request.POST.get("name", ""))
    return redirect("teams:list", course.pk)


@allow(course_member)
@require_POST
def join(request: SignedInRequest, course: Course) -> HttpResponse:
    services.join(course=course, user=request.user, code=request.POST.get("code", ""))
    return redirect("teams:list", course.pk)


@allow(course_member)
@require_POST
def leave(request: SignedInRequest, course: Course) -> HttpResponse:
    if place := place_of(request.user, course):
        services.remove(place=place)
    return redirect("teams:list", course.pk)


@allow(course_marker)
@require_POST
def remove(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    place = get_object_or_404(reach_of(request.user, course).narrow(roster(course)), pk=place_id)
    services.remove(place=place, teacher=request.user)
    return redirect("teams:list", course.pk)


@allow(course_member)
@never_cache
def token(request: SignedInRequest, course: Course) -> HttpResponse:
    if request.method != "POST":
        return redirect("teams:list", course.pk)
    values = {
        "course": course,
        "token": services.issue_token(course=course, user=request.user),
        "address": link(request, "")["url"],
    }
    return render(request, "teams/token.html", values)
