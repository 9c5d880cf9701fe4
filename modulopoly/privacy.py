from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from modulopoly import deals
from modulopoly.models import Attempt


def export(user: User) -> dict[str, Any]:
    # Without the questions: their topic may have been closed since.
    answers = Attempt.objects.filter(student=user).order_by("pk")
    return {"answers": list(answers.values("at", "question", "given", "right", "helped"))}


def erase(user: User) -> None:
    Attempt.objects.filter(student=user).update(student=None, given="")


def erase_course(course: Course) -> None:
    deals.freeze(course)
