from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ShopConfig(AppConfig):
    name = "shop"
    verbose_name = _("Shop")

    def ready(self) -> None:
        from accounts.signals import trophy_won
        from shop.catalogue import add_starting_items
        from shop.services import give_trophy

        trophy_won.connect(give_trophy)
        post_migrate.connect(add_starting_items, sender=self)
