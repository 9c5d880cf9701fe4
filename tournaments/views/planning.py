from typing import Any

from django.forms import Form, model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import switches
from accounts.access import SignedInRequest, allow, course_staff
from accounts.courses.models import Course
from accounts.forms import showing_refusal
from classroom.activities.forms import initial_of
from classroom.activities.views import onward_from
from tournaments import queries, services
from tournaments.forms import TournamentForm
from tournaments.models import Tournament
from tournaments.services import Plan
from tournaments.views import tournament_in


@allow(course_staff)
def tournaments(request: SignedInRequest, course: Course) -> HttpResponse:
    return redirect("activities:list", course.pk)


@allow(course_staff)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    return _page(request, course, None)


@allow(course_staff)
def edit(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    found = tournament_in(request, course, tournament_id)
    return _page(request, course, found) if found.activity.is_draft else redirect(found)


def _page(request: SignedInRequest, course: Course, draft: Tournament | None) -> HttpResponse:
    user, sent = request.user, request.POST if request.method == "POST" else None
    offered = queries.games_to_contest(switches.off_for(user, course))
    game = offered.get(draft.game if draft else request.GET.get("game", ""))
    game = game or next(iter(offered.values()))
    initial = {**model_to_dict(draft), **initial_of(draft.activity)} if draft else {}
    form = TournamentForm(course, sent, game=game, user=user, initial=initial)
    chosen = draft.options if draft else dict(game.short_options)
    its_form: Any = game.options_form
    options = its_form(sent, user=user, initial=chosen, prefix="game") if its_form else Form(sent)
    if form.is_valid() and options.is_valid():
        with showing_refusal(form):
            made = services.open_tournament(
                course=course,
                teacher=user,
                plan=Plan(game=game.key, options=options.cleaned_data, **form.cleaned_data),
                draft="draft" in request.POST,
                was=draft.activity if draft else None,
            )
            return onward_from(made.activity)
    values = {"course": course, "form": form, "options": options, "draft": draft}
    return render(
        request, "tournaments/new.html", {**values, "game": game, "games": offered.values()}
    )
