from django.apps import AppConfig


class ActivitiesConfig(AppConfig):
    name = "classroom.activities"

    def ready(self) -> None:
        from accounts.courses.services import handovers
        from accounts.courses.signals import claims_changed, section_removing
        from classroom.activities.services import paying, planning

        handovers.also_count(paying.paid_for)
        claims_changed.connect(paying.pay_new_holders)
        section_removing.connect(planning.keep_last_section)
