from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_member, course_staff
from accounts.courses.models import Course
from accounts.courses.queries import roster
from classroom.activities import listing, news, services
from classroom.activities.kinds import kind_of, kinds_for
from classroom.activities.models import Activity, State
from classroom.activities.queries import audience, visible_to
from documents.text import fold

IN_A_PAGE = 50


def _activity(request: SignedInRequest, course: Course, activity_id: int) -> Activity:
    return get_object_or_404(visible_to(request.user, course), pk=activity_id)


@allow(course_staff)
def activities(request: SignedInRequest, course: Course) -> HttpResponse:
    kinds = kinds_for(request.user, course)
    own = listing.in_order(request.user, course).filter(kind__in=[kind.key for kind in kinds])
    page = Paginator(own, IN_A_PAGE).get_page(request.GET.get("page"))
    values = {
        "course": course,
        "kinds": [kind for kind in kinds if kind.new_url_name and not course.archived],
        "page": page,
        "listed": listing.listed(list(page), request.user, course),
        "news": news.of_activities(course.pk),
    }
    return render(request, "activities/list.html", values)


@allow(course_staff)
@require_POST
def open_draft(request: SignedInRequest, course: Course, activity_id: int) -> HttpResponse:
    activity = _activity(request, course, activity_id)
    services.open_draft(activity=activity, teacher=request.user)
    return redirect(kind_of(activity.kind).url(activity))


@allow(course_staff)
@require_POST
def delete(request: SignedInRequest, course: Course, activity_id: int) -> HttpResponse:
    services.delete(activity=_activity(request, course, activity_id), teacher=request.user)
    return redirect("activities:list", course.pk)


@allow(course_staff)
def visitors(request: SignedInRequest, course: Course, activity_id: int) -> HttpResponse:
    """Names and sections only, since assistants and other sections' teachers see it."""
    activity = _activity(request, course, activity_id)
    places = sorted(roster(course).select_related("section"), key=lambda place: fold(place.name))
    by_key = {str(place.pk): place for place in places}
    for field, change in (("let_in", services.let_in), ("send_back", services.send_back)):
        if place := by_key.get(request.POST.get(field, "")):
            change(activity=activity, teacher=request.user, place=place)
            return redirect(request.path)
    invited = set(audience(activity).values_list("pk", flat=True))
    values = {
        "course": course,
        "activity": activity,
        "back": kind_of(activity.kind).url(activity),
        "visitors": activity.visitors.select_related("section").order_by("name"),
        "others": [place for place in places if place.pk not in invited],
    }
    return render(request, "activities/visitors.html", values)


def onward_from(saved: Activity) -> HttpResponse:
    """Where a kind's form leads."""
    if saved.is_draft:
        return redirect("activities:list", saved.course_id)
    return redirect(kind_of(saved.kind).url(saved))


def visitors_url(activity: Activity | None) -> str:
    """For a console. Empty if it is for everyone already."""
    if not activity or activity.whole_course:
        return ""
    return reverse("activities:visitors", args=[activity.course_id, activity.pk])


@allow(course_member)
def waiting(request: SignedInRequest, course: Course, activity_id: int) -> HttpResponse:
    """Where a kind sends a student who has come to another section's activity."""
    activity = get_object_or_404(course.activities, pk=activity_id, state=State.OPEN)
    values = {
        "course": course,
        "activity": activity,
        "is_in": visible_to(request.user, course).contains(activity),
        "url": kind_of(activity.kind).url(activity),
        "news": news.of_activities(course.pk),
    }
    return render(request, "activities/waiting.html", values)
