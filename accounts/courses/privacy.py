from typing import Any

from django.db.models import Count

from accounts.courses.models import Course
from accounts.courses.services import courses, handovers
from accounts.courses.services.changes import announce_roster, hold
from accounts.models import User
from refusals import Refused, gettext_noop


def export(user: User) -> dict[str, Any]:
    own = ("national_id", "name", "email", "born", "group", "section__name", "extra_time")
    places = user.places.values("course__name", *own)
    posts = user.posts.select_related("course").prefetch_related("sections")
    return {
        "teaches": list(user.courses_taught.values_list("name", flat=True)),
        "posts": [
            {
                "course": post.course.name,
                "role": post.role,
                "sections": [section.name for section in post.sections.all()],
                "whole_course": post.whole_course,
            }
            for post in posts
        ],
        "places": list(places),
        # Not the place: until a teacher says so, it may be somebody else's.
        "claims": list(user.claims.values("course__name", "number", "at")),
    }


def erase(user: User) -> None:
    """A student's places stay on their rosters, with the marks, and are free again."""
    taught = Course.objects.filter(pk__in=user.courses_taught.values("pk"))
    for course in taught.annotate(staff=Count("teachers")).filter(staff=1):
        if not course.is_sample:
            message = gettext_noop(
                "“%(course)s” has no other teacher. Add one, or erase the course, first."
            )
            raise Refused("only_teacher", message, course=course.name)
        courses.erase(course=course, teacher=user, name=course.name)
    for post in user.posts.select_related("course").order_by("course"):
        hold(post.course)
        post.delete()
        announce_roster(post.course)
    for place in user.places.select_related("course").order_by("course"):
        hold(place.course)
        handovers.leave(place)
        place.user = None
        place.save(update_fields=["user"])
        announce_roster(place.course)
