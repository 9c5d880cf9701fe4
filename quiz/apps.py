from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class QuizConfig(AppConfig):
    name = "quiz"
    verbose_name = _("Class quiz")

    def ready(self) -> None:
        from accounts.courses.signals import archived_changed, roster_changed
        from quiz.archiving import follow_course
        from quiz.services import follow_roster

        roster_changed.connect(follow_roster)
        archived_changed.connect(follow_course)
