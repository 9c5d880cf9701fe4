from django.apps import AppConfig


class TeamsConfig(AppConfig):
    name = "take6.teams"

    def ready(self) -> None:
        from tables.queries import passes
        from take6.teams.queries import courses_of_bot

        passes.append(courses_of_bot)
