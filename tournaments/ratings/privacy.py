from typing import Any

from accounts.models import User
from tournaments.ratings.models import Absentee, Outcome


def export(user: User) -> dict[str, Any]:
    outcomes = Outcome.objects.filter(rating__user=user).order_by("pk")
    out_of = Absentee.objects.filter(user=user).values_list("course__name", flat=True)
    return {
        "ratings": list(user.ratings.order_by("pk").values("game", "mu", "sigma", "games")),
        "games": list(outcomes.values("table", "at", "place", "people", "before", "after")),
        "stays_out_of": list(out_of),
    }
