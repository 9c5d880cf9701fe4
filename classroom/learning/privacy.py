from typing import Any

from django.db.models import F, Q

from accounts.courses.models import Course
from accounts.models import User
from classroom.bank.queries import withheld
from classroom.learning.models import Outcome


def export(user: User) -> dict[str, Any]:
    """A score would give away a key that is still withheld, so it waits as the key does."""
    theirs = Outcome.objects.filter(Q(user=user) | Q(user=None, place__user=user))
    courses = Course.objects.filter(pk__in=theirs.values("place__course"))
    secret = {question for course in courses for question in withheld(course)}
    answers = theirs.exclude(question__in=secret).order_by("at", "pk")
    return {
        "answers": list(
            answers.values(
                *("at", "source", "score"),
                course=F("place__course__name"),
                of_term=F("term__text"),
                of_question=F("question__text"),
            )
        )
    }
