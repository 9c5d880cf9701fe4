from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from tables.signals import ended
        from tournaments.services.rounds import follow_table

        ended.connect(follow_table)
