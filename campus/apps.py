from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CampusConfig(AppConfig):
    name = "campus"
    verbose_name = _("The school's systems")

    def ready(self) -> None:
        from campus.jobs import follow_marks
        from classroom.activities.signals import marks_changed

        marks_changed.connect(follow_marks)
