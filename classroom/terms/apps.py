from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class TermsConfig(AppConfig):
    name = "classroom.terms"

    def ready(self) -> None:
        from classroom.terms.sample import hand_demo_over

        post_save.connect(hand_demo_over, sender=settings.AUTH_USER_MODEL)
