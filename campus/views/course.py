"""A connected course's page: its roster, its groups, and the marks that have been sent."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.importing import roster as importing
from accounts.courses.importing.who_is_who import WhoIsWhoForm
from accounts.courses.models import Course
from accounts.courses.queries import roster
from accounts.courses.views.imports import LINES_SHOWN
from accounts.forms import showing_refusal
from campus import connections
from campus.forms import GroupsForm, SendsForm
from campus.marks.comparing import compare
from campus.models import Connection
from campus.roster import groups, reading, saving
from campus.roster.review import review


def connection_of(course: Course) -> Connection:
    return get_object_or_404(Connection.objects.select_related("platform"), course=course)


def _back(course: Course) -> HttpResponse:
    return redirect("campus:course", course.pk)


@allow(course_teacher)
def overview(request: SignedInRequest, course: Course) -> HttpResponse:
    connection = connection_of(course)
    sends = SendsForm(request.POST or None, initial={"sends": connection.sends})
    if sends.is_valid():
        connections.choose_marks(connection=connection, teacher=request.user, **sends.cleaned_data)
        messages.success(request, _("Saved."))
        return _back(course)
    values = {
        "course": course,
        "connection": connection,
        "site": connection.platform.name,
        "sends": sends,
        "columns": compare(connection),
        "to_look_at": review(connection).to_look_at,
        "paired": roster(course).filter(member__is_listed=True).count(),
        "unpaired": roster(course).exclude(member__is_listed=True),
        "dealt": groups.dealt(connection).count(),
        "groups": connection.groups.count(),
        "unsettled": connection.groups.filter(is_settled=False).count(),
    }
    return render(request, "campus/course.html", values)


@allow(course_teacher)
@require_POST
def read_roster(request: SignedInRequest, course: Course) -> HttpResponse:
    connection = connection_of(course)
    reading.read(connection)
    if review(connection).to_look_at:
        return redirect("campus:review", course.pk)
    messages.success(request, _("The roster is up to date."))
    return _back(course)


@allow(course_teacher)
@never_cache
def review_roster(request: SignedInRequest, course: Course) -> HttpResponse:
    connection = connection_of(course)
    plan = review(connection)
    who = WhoIsWhoForm(plan, request.POST or None)
    if who.is_valid():
        saving.save(
            connection=connection,
            teacher=request.user,
            seen=request.POST.get("seen", ""),
            answers=who.answers,
            remove_missing=request.POST.get("missing") == "remove",
        )
        messages.success(request, _("The roster is up to date."))
        return _back(course)
    news = [line for kind in ("changed", "returning", "added") for line in plan.by_status[kind]]
    site = {"site": connection.platform.name}
    values = {
        "course": course,
        "importer": importing.ROSTER,
        "source": connection.platform.name,
        "in_source": _("In %(site)s:") % site,
        "not_in_source": _("Not in %(site)s") % site,
        "plan": plan,
        "who": who,
        "removes": bool(plan.missing) and plan.looks_whole and not plan.doubts,
        "lines": news[:LINES_SHOWN],
        "more_lines": max(0, len(news) - LINES_SHOWN),
        "missing": plan.missing[:LINES_SHOWN],
    }
    return render(request, "campus/review.html", values)


@allow(course_teacher)
def pairings(request: SignedInRequest, course: Course) -> HttpResponse:
    connection = connection_of(course)
    members = connection.members.filter(place__removed=False).select_related("place")
    values = {"course": course, "connection": connection, "members": members.order_by("name", "pk")}
    return render(request, "campus/pairings.html", values)


@allow(course_teacher)
@require_POST
def unpair(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    saving.unpair(connection=connection_of(course), teacher=request.user, place_id=place_id)
    return redirect("campus:review", course.pk)


@allow(course_teacher)
def choose_sections(request: SignedInRequest, course: Course) -> HttpResponse:
    connection = connection_of(course)
    form = GroupsForm(request.POST or None, groups=groups.listed(connection))
    if form.is_valid():
        with showing_refusal(form):
            groups.choose(connection=connection, teacher=request.user, names=form.names)
            messages.success(request, _("Saved."))
            return _back(course)
    values = {"course": course, "connection": connection, "form": form}
    return render(request, "campus/groups.html", values)


@allow(course_teacher)
@require_POST
def send_again(request: SignedInRequest, course: Course) -> HttpResponse:
    connections.send_again(connection_of(course))
    return _back(course)


@allow(course_teacher)
@require_POST
def disconnect(request: SignedInRequest, course: Course) -> HttpResponse:
    connections.disconnect(connection=connection_of(course), teacher=request.user)
    messages.success(request, _("This course has been disconnected."))
    return redirect(course)
