from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        autodiscover_modules("game")
        # Menus and switches ask which games there are.
        autodiscover_modules("navigation")
