"""The roster and each place on it."""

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
from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses import queries, resets
from accounts.courses.forms import AwardForm, ClassAwardForm, PlaceForm
from accounts.courses.models import GROUPS, Course, Place
from accounts.courses.services import awards, claims, places, slips
from accounts.forms import showing_refusal
from refusals.wording import explain

PLACES_ON_A_PAGE = 200


@allow(course_teacher)
@never_cache
@sensitive_post_parameters()
def roster(request: SignedInRequest, course: Course) -> HttpResponse:
    # A search is posted, since it may be for a DNI and a URL ends up in logs.
    sought = request.POST.get("search", "")[:254]
    listed = course.places.order_by("removed", "pk")
    found = queries.search(listed, sought)[:PLACES_ON_A_PAGE] if sought else listed
    values = {
        "course": course,
        "sought": sought,
        "page": Paginator(found, PLACES_ON_A_PAGE).get_page(request.GET.get("page")),
        "count": queries.head_count(course),
        "claimed": set(queries.waiting_claims(course).values_list("place", flat=True)),
    }
    return render(request, "courses/roster.html", values)


@allow(course_teacher)
@sensitive_post_parameters()
def add(request: SignedInRequest, course: Course) -> HttpResponse:
    form = PlaceForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            made = places.add(course=course, teacher=request.user, **form.cleaned_data)
            messages.success(request, _("%(name)s is on the roster.") % {"name": made.name})
            return _to_row(made)
    return render(request, "courses/place.html", {"course": course, "form": form})


@allow(course_teacher)
@never_cache
@sensitive_post_parameters()
def edit(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    place = _place(course, place_id)
    initial = model_to_dict(place, exclude=[] if place.moved else ["group"])
    form = PlaceForm(request.POST or None, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            places.change(place=_place(course, place_id), teacher=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return _to_row(place)
    obstacle = place.user and resets.obstacle(place.user, request.user.courses_taught.all())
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


@allow(course_teacher)
@require_POST
def move(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    place = _place(course, place_id)
    group = {str(group): group for group in GROUPS}.get(request.POST.get("group", ""))
    places.change(place=place, teacher=request.user, group=group)
    return _to_row(place)


@allow(course_teacher)
@require_POST
def remove(request: SignedInRequest, course: Course, place_id: int, removed: bool) -> HttpResponse:
    places.change(place=_place(course, place_id), teacher=request.user, removed=removed)
    return redirect("courses:place", course.pk, place_id)


@allow(course_teacher)
@require_POST
def release(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    claims.release(place=_place(course, place_id), teacher=request.user)
    messages.success(request, _("The place is free. Its marks and credits wait for its student."))
    return redirect("courses:place", course.pk, place_id)


@allow(course_teacher)
@require_POST
def unlock(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    slips.unlock(place=_place(course, place_id), teacher=request.user)
    messages.success(request, _("The student can sign in again."))
    return redirect("courses:place", course.pk, place_id)


@allow(course_teacher)
def award(request: SignedInRequest, course: Course, place_id: int | None = None) -> HttpResponse:
    place = None if place_id is None else _place(course, place_id)
    form = (AwardForm if place else ClassAwardForm)(request.POST or None)
    if form.is_valid():
        group = form.cleaned_data.pop("group", None)
        chosen = queries.roster(course).filter(**({"pk": place.pk} if place else {}))
        chosen = chosen if group is None else chosen.filter(group=group)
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


def _place(course: Course, place_id: int) -> Place:
    return get_object_or_404(course.places.select_related("user"), pk=place_id)


def _to_row(place: Place) -> HttpResponse:
    page = queries.roster(place.course).filter(pk__lt=place.pk).count() // PLACES_ON_A_PAGE + 1
    url = reverse("courses:roster", args=[place.course_id])
    return redirect(f"{url}?page={page}#place-{place.pk}")
