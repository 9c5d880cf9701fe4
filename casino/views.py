from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import access, switches
from accounts.access import SignedInRequest, allow
from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.forms import showing_refusal
from casino import checking, limits, plot, queries, services
from casino.blackjack import edges
from casino.chance import fingerprint
from casino.forms import HashForm, HoursForm, LimitsForm
from casino.models import GameKey
from casino.roulette import wheel
from casino.stakes import LARGEST_STAKE
from refusals.wording import explain

LATEST_PLAYS = 30


def _edges_in_percent() -> dict[str, float]:
    return {
        "alone": 100 * edges.odds("exact", 1).edge,
        "full": 100 * edges.odds("exact", 3).edge,
        "classic": 100 * edges.odds("classic", 1).edge,
        "roulette": 100 * wheel.EDGE,
    }


@allow(access.signed_in)
def home(request: SignedInRequest) -> HttpResponse:
    leeway = limits.leeway(request.user.pk)
    closure = leeway.closure and explain(leeway.closure)
    values = {"leeway": leeway, "closure": closure, "edges": _edges_in_percent()}
    return render(request, "casino/home.html", values | {"off": switches.off_for(request.user)})


@allow(access.anyone)
def rules(request: SignedInRequest) -> HttpResponse:
    values = {"edges": _edges_in_percent(), "largest_bet": LARGEST_STAKE}
    return render(request, "casino/rules.html", values | {"off": switches.off_for(request.user)})


@allow(access.signed_in)
def results(request: SignedInRequest) -> HttpResponse:
    games = [
        {
            "standing": standing,
            "plot": plot.lay_out(queries.trail(standing)),
            "unlucky": standing.expected - plot.luck(standing.variance),
            "lucky": standing.expected + plot.luck(standing.variance),
        }
        for standing in queries.standings_of(request.user)
    ]
    values = {"games": games, "plays": queries.plays(request.user)[:LATEST_PLAYS]}
    return render(request, "casino/results.html", values)


@allow(access.signed_in)
def ranking(request: SignedInRequest) -> HttpResponse:
    return _ranking_page(request, None)


@allow(access.course_member)
def course_ranking(request: SignedInRequest, course: Course) -> HttpResponse:
    return _ranking_page(request, course)


def _ranking_page(request: SignedInRequest, course: Course | None) -> HttpResponse:
    if GameKey.BLACKJACK in switches.off_for(request.user, course):
        raise Http404
    ranked, own = queries.ranking(course), queries.own_rank(request.user, course)
    values = {
        "ranked": [*ranked, own] if own and own not in ranked else ranked,
        "shown_course": course,
        "courses": courses_of(request.user).filter(archived=False).order_by("name"),
    }
    return render(request, "casino/ranking.html", values)


@allow(access.signed_in)
def check_round(request: SignedInRequest, table: int, number: int) -> HttpResponse:
    played = get_object_or_404(queries.rounds_shown_to(request.user), table=table, number=number)
    form = HashForm(request.GET if "hash" in request.GET else None)
    values: dict[str, Any] = {
        "round": played,
        "hash": fingerprint(played.seed),
        "follows": checking.follows_from_seed(played),
        "form": form,
    }
    if form.is_valid():
        values["hash_matches"] = values["hash"].startswith(form.cleaned_data["hash"].lower())
    if played.game == GameKey.BLACKJACK:
        values["deal"] = checking.deal(played)
    else:
        values["pocket"] = wheel.spin(played.seed)
    return render(request, "casino/round.html", values)


@allow(access.course_teacher)
def course_limits(request: SignedInRequest, course: Course) -> HttpResponse:
    posted = request.POST.get("form")
    saved = vars(queries.limits_of(course))
    limits_form = LimitsForm(request.POST if posted == "limits" else None, initial=saved)
    hours_form = HoursForm(request.POST if posted == "hours" else None)
    for form, change in ((limits_form, services.set_limits), (hours_form, services.close_hours)):
        if form.is_valid():
            with showing_refusal(form):
                change(teacher=request.user, course=course, **form.cleaned_data)
                messages.success(request, _("The casino's limits are saved."))
                return redirect("casino:limits", course.pk)
    values = {
        "course": course,
        "limits_form": limits_form,
        "hours_form": hours_form,
        "closed_hours": course.casino_closed_hours.all(),
        "now": timezone.localtime(),
    }
    return render(request, "casino/limits.html", values)


@allow(access.course_teacher)
@require_POST
def reopen_hours(request: SignedInRequest, course: Course, hours_id: int) -> HttpResponse:
    hours = get_object_or_404(course.casino_closed_hours, pk=hours_id)
    services.reopen_hours(teacher=request.user, hours=hours)
    return redirect("casino:limits", course.pk)
