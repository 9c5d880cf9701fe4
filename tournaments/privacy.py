from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from tournaments.models import Sitting, Tournament


def export(user: User) -> dict[str, Any]:
    entries = user.entries.order_by("pk").values_list("tournament__activity__title", flat=True)
    games = Sitting.objects.filter(entrant__user=user).order_by("pk")
    return {
        "entered": list(entries),
        "games": list(games.values("table", "round", "halves", "rivals")),
    }


def erase_course(course: Course) -> None:
    """Before its tables are closed, which would otherwise start another round."""
    Tournament.objects.filter(activity__course=course).delete()
