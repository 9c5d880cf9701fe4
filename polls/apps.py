from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PollsConfig(AppConfig):
    name = "polls"
    verbose_name = _("Polls")

    def ready(self) -> None:
        from accounts.courses.signals import archived_changed, roster_changed
        from classroom.bank import pictures
        from polls import guests
        from polls.services.seating import follow_course

        roster_changed.connect(follow_course)
        archived_changed.connect(follow_course)
        pictures.guest_checks.append(guests.is_guest_in)
