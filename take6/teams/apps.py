from django.apps import AppConfig


class TeamsConfig(AppConfig):
    name = "take6.teams"

    def ready(self) -> None:
        from accounts.courses.signals import roster_changed
        from tables.queries import passes
        from take6.teams.queries import courses_of_bot
        from take6.teams.services import follow_roster

        passes.append(courses_of_bot)
        roster_changed.connect(follow_roster)
