from typing import Any

from django.db.models import Prefetch, QuerySet

from accounts.courses.models import Course
from accounts.models import User
from take6.teams.models import Member, Sizes, Team


def sizes_of(course: Course) -> Sizes | None:
    return Sizes.objects.filter(course=course).first()


def members() -> QuerySet[Member]:
    return Member.objects.filter(place__removed=False).order_by("pk")


def teams_of(course: Course) -> QuerySet[Team]:
    listed = Prefetch("members", members().select_related("place"))
    return course.teams.select_related("bot").prefetch_related(listed).order_by("pk")


def team_of(user: User, course: Course) -> Team | None:
    return teams_of(course).filter(members__in=members().filter(place__user=user)).first()


def courses_of_bot(user: User) -> Any:
    return Team.objects.filter(bot=user, course__archived=False).values("course")
