from django.db.models import Q, QuerySet

from accounts.courses.models import Claim, Course, Place
from accounts.models import User


def courses_of(user: User) -> QuerySet[Course]:
    """Those that the user teaches or holds a place in."""
    places = Place.objects.filter(user=user, removed=False)
    return Course.objects.filter(
        Q(pk__in=user.courses_taught.values("pk")) | Q(pk__in=places.values("course"))
    )


def teaches(user: User, course: Course) -> bool:
    return course.teachers.filter(pk=user.pk).exists()


def place_of(user: User, course: Course) -> Place | None:
    return course.places.filter(user=user, removed=False).first()


def roster(course: Course) -> QuerySet[Place]:
    return course.places.filter(removed=False).order_by("pk")


def waiting_claims(course: Course) -> QuerySet[Claim]:
    claims = course.claims.filter(place__removed=False, turned_down=False)
    return claims.select_related("place", "user").order_by("pk")
