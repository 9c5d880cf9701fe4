from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    STUDENT = "student", _("Student")
    TEACHER = "teacher", _("Teacher")
    MODERATOR = "moderator", _("Moderator")
    ADMIN = "admin", _("Admin")


class User(AbstractUser):
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.STUDENT)
    display_name = models.CharField(_("name shown to others"), max_length=120, blank=True)
    language = models.CharField(_("language"), max_length=8, blank=True)
    is_bot = models.BooleanField(_("played by a program"), default=False)
    # What the player wears, by slot: {"avatar": {"art": URL, "name": {"en": …, "es": …}}}.
    look = models.JSONField(default=dict, blank=True, editable=False)

    @property
    def name(self) -> str:
        return self.display_name or self.username
