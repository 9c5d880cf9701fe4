from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation.models import Act


def export(user: User) -> dict[str, Any]:
    """Reports about the user come without the comment, which would tell who made them."""
    return {
        "reports_made": list(user.reports_made.values("at", "about", "comment", "closed_at")),
        "reports_received": list(user.reports_received.values("at", "about", "quote")),
        "sanctions": list(
            user.sanctions.values("at", "kind", "reason", "former_name", "until", "undone_at")
        ),
        "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
    }


def erase(user: User) -> None:
    user.reports_made.update(comment="")
    Act.objects.filter(subject=f"user:{user.pk}", course=None).exclude(
        action="accounts.delete"
    ).update(reason="")


def erase_course(course: Course) -> None:
    """Who did what stays. The reasons may name students, and the details hold marks."""
    course.acts.update(reason="", data={})
