from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class QuizConfig(AppConfig):
    name = "quiz"
    verbose_name = _("Class quiz")

    def ready(self) -> None:
        from accounts.courses.signals import archived_changed, roster_changed
        from classroom.terms import played
        from classroom.terms.downloads import draw_cards_with
        from quiz import kind  # noqa: F401
        from quiz.archiving import follow_course
        from quiz.cards import cards_pdf
        from quiz.past_turns import PastTurns
        from quiz.services import follow_roster

        draw_cards_with(cards_pdf)
        played.recorded_by(PastTurns())
        roster_changed.connect(follow_roster)
        archived_changed.connect(follow_course)
