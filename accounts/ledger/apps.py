from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from live import append_only


class LedgerConfig(AppConfig):
    name = "accounts.ledger"
    verbose_name = _("Credits")

    def ready(self) -> None:
        append_only.protect(self.get_model("Transfer"))
        append_only.protect(self.get_model("Leg"))
