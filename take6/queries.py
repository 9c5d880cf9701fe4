from django.http import Http404

from accounts import heavy
from accounts.models import User
from refusals import Forbidden, Refused, gettext_noop
from tables import history
from tables.models import Status, Table
from tables.queries import table_for
from take6.game import Take6
from take6.review import Review, costliest_pick


def review_for(user: User, table_id: int) -> Review | None:
    table = table_for(user, table_id)
    if table is None or table.game != Take6.key:
        raise Http404
    if table.status != Status.FINISHED or table.closed:
        message = gettext_noop("Only a game that was played to its end has a review.")
        raise Refused("not_finished", message)
    seat = table.seats.filter(user=user).first()
    if seat is None:
        raise Forbidden("did_not_play", gettext_noop("You did not play in this game."))
    return heavy.cached(user, _review, table.pk, seat.number)


def _review(table_id: int, seat: int) -> Review | None:
    """A finished game's log never changes, so its number says all."""
    table = Table.objects.get(pk=table_id)
    moves = ((step.action, step.context, step.state) for step in history.steps(table))
    return costliest_pick(moves, seat)
