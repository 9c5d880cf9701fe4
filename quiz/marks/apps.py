from typing import Any

from django.apps import AppConfig
from django.db.models import Sum


class MarksConfig(AppConfig):
    name = "quiz.marks"

    def ready(self) -> None:
        from accounts.courses.services import handovers
        from accounts.courses.signals import claims_changed

        handovers.also_count(_credits_paid)
        claims_changed.connect(_pay_new_holders)


def _credits_paid(place: Any) -> int:
    return place.participations.aggregate(paid=Sum("final__credits_paid", default=0))["paid"]


def _pay_new_holders(course: Any, seated: Any = None, **_signal: Any) -> None:
    from quiz.marks.services.closing import pay_what_is_owed

    pay_what_is_owed(course=course, places=seated)
