from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models import CharField, TextField
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People and access")

    def ready(self) -> None:
        from accounts.confirming import note_sign_in
        from accounts.searching import LOOKUP, Folded

        for field in (CharField, TextField):
            field.register_lookup(Folded, LOOKUP)
        user_logged_in.connect(note_sign_in)
