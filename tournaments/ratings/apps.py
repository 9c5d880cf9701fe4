from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "tournaments.ratings"

    def ready(self) -> None:
        from tables.signals import ended
        from tournaments.ratings.services import rate

        ended.connect(rate)
