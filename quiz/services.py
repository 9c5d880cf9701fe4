"""What a teacher does to a quiz from outside its live screens."""

from accounts.models import User
from quiz.models import Quiz


def reconcile(*, quiz: Quiz, teacher: User) -> None:
    """Brings the live screens into line with corrected turns and attendance."""


def finish(*, quiz: Quiz, teacher: User) -> None:
    """Stops play for good."""
