"""Making a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import switches
from accounts.courses.models import Course
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.models import Activity
from classroom.activities.services import Heading
from refusals import Malformed, Refused, gettext_noop
from tables.game import Game
from tables.services import with_defaults
from tournaments.models import KIND, Tournament
from tournaments.queries import games_to_contest


@dataclass(frozen=True, kw_only=True)
class Plan(Heading):
    game: str
    options: Mapping[str, Any] = field(default_factory=dict)  # over the game's `short_options`
    rounds: int = 3
    table_size: int = 5
    minutes: int = 12
    programs: bool = False


@transaction.atomic
def open_tournament(
    *, course: Course, teacher: User, plan: Plan, draft: bool = False, was: Activity | None = None
) -> Tournament:
    """Students can enter from now, unless it is to be a draft. It may replace the draft `was`."""
    settings = _settings(plan, teacher, course)
    numbered = _("Tournament %(number)s")
    activity = activities.draft(
        course=course, teacher=teacher, kind=KIND, heading=plan, numbered=numbered, was=was
    )
    activity.tournament, _new = Tournament.objects.update_or_create(
        activity=activity, defaults=settings
    )
    if not draft:
        activities.open_draft(activity=activity, teacher=teacher)
    return activity.tournament


def playable(key: str, options: Mapping[str, Any], teacher: User, course: Course) -> Game:
    """Raises Refused."""
    game = games_to_contest(switches.off_in(course)).get(key)
    if game is None:
        raise Refused("switched_off", gettext_noop("That game is not offered here."))
    chosen = with_defaults(game, {**game.short_options, **options})
    game.admit(teacher, msgspec.convert(chosen, game.options_type))
    return game


def _settings(plan: Plan, teacher: User, course: Course) -> dict[str, Any]:
    game = playable(plan.game, plan.options, teacher, course)
    if not game.min_seats <= plan.table_size <= game.max_seats:
        why = gettext_noop("A table of this game seats from %(least)s to %(most)s.")
        raise Malformed("bad_table_size", why, least=game.min_seats, most=game.max_seats)
    kept = ("game", "rounds", "table_size", "minutes", "programs")
    options = with_defaults(game, {**game.short_options, **plan.options})
    return {"options": options, **{name: getattr(plan, name) for name in kept}}
