from django.db import transaction

from accounts.models import User
from accounts.moderation.queries import require_may_play
from classroom.activities import services as activities
from live import hub
from refusals import Forbidden, Refused, gettext_noop
from tables import services as tables
from tables.models import Table
from tournaments import queries
from tournaments.models import MOST_ENTRANTS, Tournament


def enter(*, tournament: Tournament, user: User) -> None:
    """For the next round. Whoever left a game that is still in play gets that seat back too."""
    if not queries.may_enter(tournament, user):
        raise Forbidden("not_for_you", gettext_noop("Only this tournament's students can enter."))
    require_may_play(user)
    with transaction.atomic():
        activities.hold(tournament.activity)
        table_id = queries.table_of(tournament, user)
        tournament.refresh_from_db(fields=["round", "rounds"])
        if tournament.activity.is_closed or (
            tournament.round == tournament.rounds and not table_id
        ):
            raise Refused("too_late", gettext_noop("The last round has already begun."))
        if tournament.entrants.exclude(user=user).count() >= MOST_ENTRANTS:
            why = gettext_noop("A tournament has at most %(most)s entrants.")
            raise Refused("tournament_full", why, most=MOST_ENTRANTS)
        present = {"has_left": False, "is_away": False}
        tournament.entrants.update_or_create(user=user, defaults=present)
        hub.nudge(tournament.news)
    if table_id:
        tables.join(Table(pk=table_id), user)


def withdraw(*, tournament: Tournament, user: User) -> None:
    """Their points stay. A bot finishes any game that they are in."""
    with transaction.atomic():
        activities.hold(tournament.activity)
        if not tournament.activity.is_closed:
            tournament.entrants.filter(user=user).update(has_left=True)
            hub.nudge(tournament.news)
    if table_id := queries.table_of(tournament, user):
        tables.remove(table_id, user)
