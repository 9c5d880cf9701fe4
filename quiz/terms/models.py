from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course


class Topic(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="topics")
    name = models.CharField(_("topic"), max_length=200)
    is_open = models.BooleanField(_("open to students"), default=False)

    def __str__(self) -> str:
        return self.name


class Term(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="terms")
    text = models.CharField(_("term"), max_length=200)
    expansion = models.CharField(_("expansion"), max_length=400, blank=True)
    description = models.TextField(_("description"))
    forbidden = models.JSONField(_("forbidden words"), default=list, blank=True)
    # The teacher's last word on clues for this term: {word: is it allowed}.
    clue_overrides = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.text
