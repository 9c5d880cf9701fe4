from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from live import append_only


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from accounts.signals import becoming_a_program, look_changed
        from tables import services

        append_only.protect(self.get_model("Move"))
        becoming_a_program.connect(services.require_no_game_in_play)
        look_changed.connect(services.redraw_player)
