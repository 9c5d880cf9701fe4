"""The teacher's side of joining: the code, the claims and the slips."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import heavy
from accounts.access import SignedInRequest, allow, course_marker, course_teacher
from accounts.courses import links, namesakes, queries
from accounts.courses.forms import numbers_in
from accounts.courses.models import Course, Slip
from accounts.courses.reach import reach_of
from accounts.courses.section_filter import section_filter
from accounts.courses.services import claims, courses, joining, slips
from accounts.visitors import public_url

CLAIMS_SHOWN = 300
# Thirty sheets of eight.
SLIPS_ON_A_PAGE = 240


@allow(course_marker)
@never_cache
def waiting(request: SignedInRequest, course: Course) -> HttpResponse:
    """It may be on the projector, so it shows only what tells namesakes apart."""
    reach = reach_of(request.user, course)
    plain, disputes = queries.sorted_claims(course, reach)
    url = public_url(request, reverse("courses:join_course", args=[course.code]))
    values = {
        "course": course,
        "qr": links.qr_image(url),
        "address": public_url(request, reverse("courses:join")),
        "only_here": links.is_loopback(url),
        "count": queries.head_count(course, reach),
        "reach": reach,
        "proven": [claim for claim in plain if not claim.is_unproven],
        "unproven": [claim for claim in plain if claim.is_unproven],
        "shown": f":{CLAIMS_SHOWN}",
        "details": namesakes.details(course) if plain or disputes else {},
        "in_room": sum(claim.in_room for claim in plain),
        "up_to": max((claim.pk for claim in plain), default=0),
        "disputes": disputes[:CLAIMS_SHOWN],
        "strays": queries.stray_claims(course, reach)[:CLAIMS_SHOWN],
        "is_wary": joining.is_wary(course),
        "has_slips": slips.valid(course, reach).exists(),
    }
    return render(request, "courses/claims.html", values)


@allow(course_marker)
@require_POST
def approve_all(request: SignedInRequest, course: Course) -> HttpResponse:
    n = claims.approve_all(
        course=course,
        teacher=request.user,
        in_room_only="in_room" in request.POST,
        unproven="unproven" in request.POST,
        up_to=next(iter(numbers_in(request.POST, "up_to")), None),
        within=reach_of(request.user, course),
    )
    done = ngettext("%(n)s student has joined.", "%(n)s students have joined.", n)
    messages.success(request, done % {"n": n})
    return redirect("courses:claims", course.pk)


@allow(course_marker)
@require_POST
def settle(request: SignedInRequest, course: Course) -> HttpResponse:
    reach, refused = reach_of(request.user, course), numbers_in(request.POST, "turn_down")
    for claim_id in numbers_in(request.POST, "approve"):
        claims.approve(course=course, teacher=request.user, claim_id=claim_id, within=reach)
    claims.turn_down(course=course, teacher=request.user, claim_ids=refused, within=reach)
    return redirect("courses:claims", course.pk)


@allow(course_teacher)
@require_POST
def set_enrolment(request: SignedInRequest, course: Course) -> HttpResponse:
    is_open = request.POST.get("open") == "yes"
    courses.change(course=course, teacher=request.user, enrolment_open=is_open)
    return redirect("courses:claims", course.pk)


@allow(course_teacher)
@require_POST
def renew_code(request: SignedInRequest, course: Course) -> HttpResponse:
    courses.renew_code(course=course, teacher=request.user)
    return redirect("courses:claims", course.pk)


@allow(course_marker)
@never_cache
def sheet_of_slips(request: SignedInRequest, course: Course) -> HttpResponse:
    shown = section_filter(request, course)
    if "cancel" in request.POST:
        slips.cancel_all(course=course, teacher=request.user, within=shown.reach)
        messages.success(request, _("No slip works any more."))
        return redirect("courses:claims", course.pk)
    if request.method == "POST":
        slips.issue_for_free_places(course=course, teacher=request.user, within=shown.reach)
        return redirect("courses:slips", course.pk)
    valid = slips.valid(course, shown.reach).filter(user=None)
    chosen = shown.narrow(valid, by="place__section")
    page = Paginator(chosen, SLIPS_ON_A_PAGE).get_page(request.GET.get("page"))
    in_none = valid.filter(place__section=None).count() if shown.offered else 0
    return _show(request, course, list(page), page=page, filter=shown, in_none=in_none)


@allow(course_marker)
@never_cache
def one_slip(request: SignedInRequest, course: Course, place_id: int) -> HttpResponse:
    within = reach_of(request.user, course).narrow(queries.roster(course))
    place = get_object_or_404(within, pk=place_id)
    if request.method == "POST":
        slips.issue(place=place, teacher=request.user)
        return redirect("courses:slip", course.pk, place.pk)
    if slip := slips.visible_to(request.user, place):
        return _show(request, course, [slip], place=place)
    return redirect("courses:place", course.pk, place.pk)


def _show(
    request: SignedInRequest, course: Course, shown: list[Slip], **values: object
) -> HttpResponse:
    urls = [public_url(request, reverse("courses:use_slip", args=[slip.code])) for slip in shown]
    address = public_url(request, reverse("courses:join"))
    is_sheet = len(urls) > 1
    images = (
        heavy.cached(request.user, links.qr_images, urls) if is_sheet else links.qr_images(urls)
    )
    values |= {
        "course": course,
        "details": namesakes.details(course),
        "slips": list(zip(shown, images, strict=True)),
        "address": address,
        "only_here": links.is_loopback(address),
    }
    return render(request, "courses/slips.html", values)
