from django.apps import AppConfig
from django.db.models import CharField, TextField
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People and access")

    def ready(self) -> None:
        from accounts.searching import LOOKUP, Folded

        for field in (CharField, TextField):
            field.register_lookup(Folded, LOOKUP)
