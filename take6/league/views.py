from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_member, course_staff
from accounts.courses.models import Course
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from classroom.activities.forms import initial_of
from classroom.activities.views import onward_from
from take6.cards import bulls
from take6.league import queries, services
from take6.league.forms import LeagueForm
from take6.league.models import League
from take6.league.rules import OWN
from take6.league.services import Plan
from take6.state import Turn
from take6.teams.queries import team_of
from take6.views import with_bulls


def _league(request: SignedInRequest, course: Course, league_id: int) -> League:
    return get_object_or_404(queries.leagues_for(request.user, course), pk=league_id)


@allow(course_member)
def leagues(request: SignedInRequest, course: Course) -> HttpResponse:
    return redirect("teams:list", course.pk)


@allow(course_staff)
def plan(request: SignedInRequest, course: Course, league_id: int | None = None) -> HttpResponse:
    draft = None if league_id is None else _league(request, course, league_id)
    if draft and not draft.activity.is_draft:
        return redirect(draft)
    initial = {**model_to_dict(draft), **initial_of(draft.activity)} if draft else {}
    sent = request.POST if request.method == "POST" else None
    form = LeagueForm(course, sent, user=request.user, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            made = services.open_league(
                course=course,
                teacher=request.user,
                plan=Plan(**form.cleaned_data),
                draft="draft" in request.POST,
                was=draft.activity if draft else None,
            )
            return onward_from(made.activity)
    return render(request, "league/new.html", {"course": course, "form": form, "draft": draft})


@allow(course_member)
def standings(request: SignedInRequest, course: Course, league_id: int) -> HttpResponse:
    league = _league(request, course, league_id)
    if league.activity.is_draft:
        return redirect("league:edit", course.pk, league.pk)
    has_started = league.competitors.exists()
    values = {
        "course": course,
        "league": league,
        "activity": league.activity,
        "is_staff": reach_of(request.user, course).is_staff,
        "has_started": has_started,
        "teams": [] if has_started else queries.teams_to_play(league),
        "own": team_of(request.user, course),
        "lines": queries.standings(league),
        "deals": list(queries.finished_deals(league).values_list("number", flat=True)),
    }
    return render(request, "league/standings.html", values)


@allow(course_staff)
@require_POST
def control(request: SignedInRequest, course: Course, league_id: int) -> HttpResponse:
    league = _league(request, course, league_id)
    deeds = {"play": services.play, "pause": services.pause, "end": services.end}
    if deed := deeds.get(request.POST.get("deed", "")):
        deed(league=league)
    return redirect(league)


@allow(course_member)
def deal(request: SignedInRequest, course: Course, league_id: int, number: int) -> HttpResponse:
    league = _league(request, course, league_id)
    deals = queries.finished_deals(league)
    found, everyone = get_object_or_404(deals, number=number), list(league.competitors.all())
    own = team_of(request.user, course)
    shown = next((each for each in everyone if own and each.team_id == own.pk), everyone[0])
    shown = {str(each.seat): each for each in everyone}.get(request.GET.get("seat", ""), shown)
    turns = queries.turns_of(found)[shown.seat]
    values = {
        "course": course,
        "league": league,
        "deal": found,
        "is_last": number == deals.count(),
        "results": sorted(zip(found.bulls, everyone, strict=True), key=lambda each: each[0]),
        "shown": shown,
        "missed": found.missed[shown.seat],
        "turns": [_drawn(turn, turns[at:]) for at, turn in enumerate(turns)],
    }
    return render(request, "league/deal.html", values)


def _drawn(turn: Turn, from_then_on: tuple[Turn, ...]) -> dict[str, Any]:
    own = [play for each in from_then_on for play in each.plays if play.seat == OWN]
    return {
        "rows": [with_bulls(row) for row in turn.rows],
        "hand": sorted(play.card for play in own),
        "card": own[0].card,
        "others": [play.card for play in turn.plays if play.seat != OWN],
        "bulls": bulls(own[0].taken),
    }
