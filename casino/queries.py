from django.db.models import F, QuerySet, Window
from django.db.models.functions import Rank

from accounts import switches
from accounts.courses.models import Course
from accounts.models import User
from casino.models import GameKey, Limits, Play, Round, Standing

RANKED = 50
POINTS_PLOTTED = 200


def _standings(course: Course | None) -> QuerySet[Standing]:
    standings = Standing.objects.filter(game=GameKey.BLACKJACK, user__is_active=True)
    if course:
        return standings.filter(user__places__course=course, user__places__removed=False)
    return standings


def ranking(course: Course | None = None) -> list[Standing]:
    """The best at blackjack by net winnings, each with a `rank` that equals share."""
    ranked = _standings(course).annotate(rank=Window(Rank(), order_by=F("net").desc()))
    return list(ranked.select_related("user").order_by("-net", "user")[:RANKED])


def own_rank(user: User, course: Course | None = None) -> Standing | None:
    standings = _standings(course)
    own = standings.select_related("user").filter(user=user).first()
    if own:
        ahead = standings.filter(net__gt=own.net).count()
        own.rank = ahead + 1  # type: ignore[attr-defined]
    return own


def plays(user: User) -> QuerySet[Play]:
    own = Play.objects.filter(user=user).exclude(game__in=switches.off_for(user))
    return own.select_related("round").order_by("-pk")


def standings_of(user: User) -> QuerySet[Standing]:
    own = Standing.objects.filter(user=user).exclude(game__in=switches.off_for(user))
    return own.order_by("game")


def rounds_shown_to(user: User) -> QuerySet[Round]:
    return Round.objects.exclude(game__in=switches.off_for(user))


def trail(standing: Standing) -> list[Play]:
    """The player's totals at evenly spaced rounds, ending with the latest."""
    step = -(-standing.rounds // POINTS_PLOTTED)
    rounds = list(range(standing.rounds, 0, -step))
    own = Play.objects.filter(user=standing.user_id, game=standing.game, rounds__in=rounds)
    return list(own.order_by("rounds"))


def limits_of(course: Course) -> Limits:
    return Limits.objects.filter(course=course).first() or Limits(course=course)
