from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from take6.teams.models import Team
from take6.teams.services import disband


def export(user: User) -> dict[str, Any]:
    own = Team.objects.filter(members__place__user=user).order_by("pk")
    return {"teams": list(own.values("name", "course__name"))}


def erase_course(course: Course) -> None:
    for team in course.teams.all():
        disband(team)
