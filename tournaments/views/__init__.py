from django.shortcuts import get_object_or_404

from accounts.access import SignedInRequest
from accounts.courses.models import Course
from tournaments.models import Tournament
from tournaments.queries import tournaments_for


def tournament_in(request: SignedInRequest, course: Course, tournament_id: int) -> Tournament:
    return get_object_or_404(tournaments_for(request.user, course), pk=tournament_id)
