from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from campus.models import Arrival, Member


def export(user: User) -> dict[str, Any]:
    members = Member.objects.filter(place__user=user).select_related("connection")
    return {
        "linked_accounts": list(user.identities.values("issuer", "subject", "linked_at")),
        "as_platforms_list_you": [
            {
                "course": member.connection.title,
                "name": member.name,
                "email": member.email,
                "national_id": member.national_id,
                "groups": member.groups,
                "marks_sent": list(
                    member.deliveries.values("line_item__title", "value", "state", "stamp")
                ),
            }
            for member in members
        ],
    }


def erase_course(course: Course) -> None:
    """A launch that was left half-way holds a name and a DNI."""
    if connection := getattr(course, "connection", None):
        arrivals = Arrival.objects.filter(platform=connection.platform_id)
        arrivals.filter(launch__context_id=connection.context_id).delete()
