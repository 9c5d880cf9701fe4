from typing import Any

from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import switches
from accounts.access import SignedInRequest, allow, course_member, course_staff
from accounts.courses.links import qr_image
from accounts.courses.models import Course
from accounts.courses.reach import reach_of
from classroom.activities.models import State
from classroom.activities.views import visitors_url
from classroom.check_in.invitations import link
from tables.game import games
from tournaments import queries, services
from tournaments.models import Tournament
from tournaments.services.rounds import PRIZES
from tournaments.views import tournament_in

LINES_FOR_A_PHONE = 10
LINES_ON_THE_WALL = 10
NAMES_ON_THE_WALL = 40
TABLES_ON_THE_WALL = 8
MOST_ON_THE_PODIUM = 5


@allow(course_member)
def live(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    user = request.user
    tournament = queries.tournaments_for(user, course).filter(pk=tournament_id).first()
    if tournament is None:
        on = course.activities.filter(state=State.OPEN)
        on = on.exclude(tournament__game__in=switches.off_for(user, course))
        theirs = get_object_or_404(on, tournament=tournament_id)
        return redirect("activities:waiting", course.pk, theirs.pk)
    if tournament.activity.is_draft:
        return redirect("tournaments:edit", course.pk, tournament.pk)
    board, values = _shown(tournament)
    if reach_of(user, course).is_staff:
        values |= {"entered": board.entered(), "playing": board.playing()}
        values |= {"visitors_url": visitors_url(tournament.activity)}
        return render(request, "tournaments/console.html", values)
    own = next((line for line in values["lines"] if line.user == user), None)
    top = values["lines"][: None if tournament.activity.is_closed else LINES_FOR_A_PHONE]
    values |= {
        "entrant": tournament.entrants.filter(user=user).first(),
        "table_id": queries.table_of(tournament, user),
        "own": own,
        "prize": own and own.points and PRIZES.get(own.place),
        "lines": [*top, own] if own and own not in top else top,
    }
    return render(request, "tournaments/phone.html", values)


@allow(course_staff)
def projector(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    tournament = tournament_in(request, course, tournament_id)
    board, values = _shown(tournament)
    address = link(request, tournament.get_absolute_url())["url"]
    entered, playing = board.entered(), board.playing()
    values |= {
        "qr": qr_image(address),
        "entered": entered,
        "newest": entered[::-1][:NAMES_ON_THE_WALL],
        "playing": playing,
        "tables": playing[:TABLES_ON_THE_WALL],
        "lines": values["lines"][:LINES_ON_THE_WALL],
    }
    return render(request, "tournaments/projector.html", values)


def _shown(tournament: Tournament) -> tuple[queries.Board, dict[str, Any]]:
    board = queries.Board(tournament)
    lines = board.standings()
    return board, {
        "course": tournament.activity.course,
        "tournament": tournament,
        "activity": tournament.activity,
        "game": games[tournament.game],
        "lines": lines,
        "podium": [each for each in lines if each.place in PRIZES and each.points][
            :MOST_ON_THE_PODIUM
        ],
        "ends_at": queries.in_play(tournament).aggregate(at=Max("table__ends_at"))["at"],
    }


@allow(course_member)
@require_POST
def enter(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    services.enter(
        tournament=(found := tournament_in(request, course, tournament_id)), user=request.user
    )
    return redirect(found)


@allow(course_member)
@require_POST
def withdraw(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    found = tournament_in(request, course, tournament_id)
    services.withdraw(tournament=found, user=request.user)
    return redirect(found)


@allow(course_staff)
@require_POST
def start(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    found = tournament_in(request, course, tournament_id)
    services.start(tournament=found)
    if "projector" in request.POST:
        return redirect("tournaments:projector", course.pk, found.pk)
    return redirect(found)


@allow(course_staff)
@require_POST
def end(request: SignedInRequest, course: Course, tournament_id: int) -> HttpResponse:
    found = tournament_in(request, course, tournament_id)
    services.end(tournament=found)
    return redirect(found)
