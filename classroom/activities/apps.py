from django.apps import AppConfig


class ActivitiesConfig(AppConfig):
    name = "classroom.activities"

    def ready(self) -> None:
        from accounts.courses.services import handovers
        from accounts.courses.signals import claims_changed
        from classroom.activities.services import paying

        handovers.also_count(paying.paid_for)
        claims_changed.connect(paying.pay_new_holders)
