from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, allow, course_member, signed_in
from accounts.courses.models import Course
from accounts.courses.queries import place_of
from tournaments.queries import tournaments_for
from tournaments.ratings import plot, queries, services
from tournaments.ratings.models import SETTLED_AFTER

LINES_SHOWN = 50
GAMES_LISTED = 20
TOURNAMENTS_LISTED = 10


@allow(course_member)
def standings(request: SignedInRequest, course: Course) -> HttpResponse:
    user = request.user
    is_student = place_of(user, course) is not None
    if request.method == "POST" and is_student:
        services.show_in_standings(course=course, user=user, shown="stay_out" not in request.POST)
        return redirect(request.path)
    boards = [
        (game, [e for n, e in enumerate(lines) if n < LINES_SHOWN or e.rating.user_id == user.pk])
        for game, lines in queries.standings(course, user)
    ]
    held = tournaments_for(user, course).filter(round__gt=0).order_by("-pk")
    values = {
        "course": course,
        "boards": boards,
        "tournaments": held[:TOURNAMENTS_LISTED],
        "is_student": is_student,
        "stays_out": queries.stays_out(course, user),
        "settled_after": SETTLED_AFTER,
    }
    return render(request, "ratings/standings.html", values)


@allow(signed_in)
def player(request: SignedInRequest, user_id: int) -> HttpResponse:
    found, name = queries.player_for(request.user, user_id)
    records = [
        (game, rating, plot.lay_out(outcomes), outcomes[:GAMES_LISTED])
        for game, rating, outcomes in queries.records_of(found, request.user)
    ]
    values = {"player": found, "name": name, "records": records, "settled_after": SETTLED_AFTER}
    return render(request, "ratings/player.html", values)
