"""The roster and each place on it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import signing_in
from accounts.access import SignedInRequest, allow, course_marker
from accounts.courses import queries, resets
from accounts.courses.forms import AwardForm, ClassAwardForm, MoveForm, PlaceForm, numbers_in
from accounts.courses.models import GROUPS, Course, Place
from accounts.courses.reach import reach_of
from accounts.courses.section_filter import SectionFilter, section_filter
from accounts.courses.services import awards, claims, places, sections, slips
from accounts.forms import showing_refusal
from refusals.wording import explain

PLACES_ON_A_PAGE = 200


@allow(course_marker)
@never_cache
@sensitive_post_parameters()
def roster(request: SignedInRequest, course: Course) -> HttpResponse:
    # A search is posted, since it may be for a DNI and a URL ends up in logs.
    sought = request.POST.get("search", "")[:254]
    shown = section_filter(request, course)
    listed = shown.narrow(course.places.select_related("section").order_by("removed", "pk"))
    on_roster = shown.reach.narrow(queries.roster(course))
    found = queries.search(listed, sought)[:PLACES_ON_A_PAGE] if sought else listed
    values = {
        "course": course,
        "sought": sought,
        "page": Paginator(found, PLACES_ON_A_PAGE).get_page(request.GET.get("page")),
        "count": queries.count_of(shown.narrow(on_roster)),
        "filter": shown,
        "in_none": on_roster.filter(section=None).count() if shown.offered else 0,
        "move_form": MoveForm(**_choosing(shown)),
        "claimed": set(queries.waiting_claims(course).values_list("place", flat=True)),
    }
    return render(request, "courses/roster.html", values)


@allow(course_marker)
@sensitive_post_parameters()
def add(request: SignedInRequest, course: Course) -> HttpResponse:
    shown = section_filter(request, course)
    form = PlaceForm(request.POST or None, initial={"section": shown.value}, **_choosing(shown))
    if form.is_valid():
        with showing_refusal(form):
            made = places.add(course=course, teacher=request.user, **form.cleaned_data)
            messages.success(request, _("%(name)s is on the roster.") % {"name": made.name})
            return _to_row(request, made)
    return render(request, "courses/place.html", {"course": course, "form": form})


@allow(course_marker)
@never_cache
@sensitive_post_parameters()
def edit(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    place = _place(request, course, place_id)
    initial = model_to_dict(place, exclude=[] if place.moved else ["group"])
    initial["extra_time"] = place.extra_time.normalize()
    choosing = _choosing(section_filter(request, course))
    form = PlaceForm(request.POST or None, initial=initial, **choosing)
    if form.is_valid():
        with showing_refusal(form):
            places.change(
                place=_place(request, course, place_id), teacher=request.user, **form.cleaned_data
            )
            messages.success(request, _("Saved."))
            return _to_row(request, place)
    obstacle = place.user and resets.obstacle_for(request.user, place.user)
    values = {
        "course": course,
        "place": place,
        "form": form,
        "award_form": AwardForm(),
        "may_reset": place.user and not obstacle,
        "why_no_reset": explain(obstacle) if obstacle else "",
        "is_locked": place.user and place.user.is_student and signing_in.is_locked(place.user),
    }
    return render(request, "courses/place.html", values)


@allow(course_marker)
@require_POST
def move(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    place = _place(request, course, place_id)
    group = {str(group): group for group in GROUPS}.get(request.POST.get("group", ""))
    places.change(place=place, teacher=request.user, group=group)
    return _to_row(request, place)


@allow(course_marker)
@require_POST
def move_to_section(request: SignedInRequest, course: Course) -> HttpResponse:
    shown = section_filter(request, course)
    form = MoveForm(request.POST, **_choosing(shown))
    ticked = shown.reach.narrow(course.places.filter(pk__in=numbers_in(request.POST, "places")))
    if form.is_valid() and ticked:
        n = sections.move(
            course=course, teacher=request.user, places=list(ticked), **form.cleaned_data
        )
        done = ngettext("%(n)s student has been moved.", "%(n)s students have been moved.", n)
        messages.success(request, done % {"n": n})
    else:
        messages.warning(request, _("Tick some students, and choose their section."))
    is_emptied = not shown.narrow(course.places.all()).exists()
    url = reverse("courses:roster", args=[course.pk])
    return redirect(url if is_emptied else url + shown.query)


@allow(course_marker)
@require_POST
def remove(request: SignedInRequest, course: Course, place_id: int, removed: bool) -> HttpResponse:
    places.change(place=_place(request, course, place_id), teacher=request.user, removed=removed)
    return redirect("courses:place", course.pk, place_id)


@allow(course_marker)
@require_POST
def release(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    claims.release(place=_place(request, course, place_id), teacher=request.user)
    messages.success(request, _("The place is free. Its marks and credits wait for its student."))
    return redirect("courses:place", course.pk, place_id)


@allow(course_marker)
@require_POST
def unlock(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    slips.unlock(place=_place(request, course, place_id), teacher=request.user)
    messages.success(request, _("The student can sign in again."))
    return redirect("courses:place", course.pk, place_id)


@allow(course_marker)
def award(request: SignedInRequest, course: Course, place_id: int | None = None) -> HttpResponse:
    place = None if place_id is None else _place(request, course, place_id)
    shown, sent = section_filter(request, course), request.POST or None
    initial = {"section": shown.value}
    form = (
        AwardForm(sent) if place else ClassAwardForm(sent, sections=shown.offered, initial=initial)
    )
    if form.is_valid():
        among = {key: form.cleaned_data.pop(key, None) for key in ("group", "section")}
        among["pk"] = place and place.pk
        chosen = shown.reach.narrow(queries.roster(course))
        chosen = chosen.filter(**{key: each for key, each in among.items() if each is not None})
        with showing_refusal(form):
            paid = awards.award(
                course=course, teacher=request.user, places=list(chosen), **form.cleaned_data
            )
            _report_award(request, paid, form.cleaned_data["amount"])
            return redirect("courses:roster", course.pk)
    return render(request, "courses/award.html", {"course": course, "place": place, "form": form})


def _report_award(request: SignedInRequest, paid: dict[int, int], amount: int) -> None:
    if n := sum(map(bool, paid.values())):
        done = ngettext("Credits given to %(n)s student.", "Credits given to %(n)s students.", n)
        messages.success(request, done % {"n": n})
    if any(each < amount for each in paid.values()):
        short = _("Nobody gets one award twice, or more than %(most)s credits of awards in a day.")
        messages.warning(request, short % {"most": awards.MOST_IN_A_DAY})


def _place(request: SignedInRequest, course: Course, place_id: int) -> Place:
    within = reach_of(request.user, course).narrow(course.places.select_related("user"))
    return get_object_or_404(within, pk=place_id)


def _choosing(shown: SectionFilter) -> dict[str, Any]:
    """Nobody puts a student beyond their own reach."""
    return {"sections": shown.offered, "or_none": not shown.reach.is_limited}


def _to_row(request: SignedInRequest, place: Place) -> HttpResponse:
    shown = section_filter(request, place.course)
    above = shown.narrow(queries.roster(place.course)).filter(pk__lt=place.pk).count()
    url = reverse("courses:roster", args=[place.course_id])
    start = f"{shown.query}&" if shown.value else "?"
    return redirect(f"{url}{start}page={above // PLACES_ON_A_PAGE + 1}#place-{place.pk}")
