from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "take6.league"

    def ready(self) -> None:
        from tables.signals import ended
        from take6.league.services import follow_table

        ended.connect(follow_table)
