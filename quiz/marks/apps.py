from typing import Any

from django.apps import AppConfig


class MarksConfig(AppConfig):
    name = "quiz.marks"

    def ready(self) -> None:
        from accounts.courses.signals import claims_changed

        claims_changed.connect(_pay_new_holders)


def _pay_new_holders(course: Any, **_signal: Any) -> None:
    from quiz.marks.services.closing import pay_what_is_owed

    pay_what_is_owed(course=course)
