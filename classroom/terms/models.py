from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Section


class Topic(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="topics")
    name = models.CharField(_("topic"), max_length=200)
    is_open = models.BooleanField(_("open to students"), default=False)
    # While it is not open to everyone, the sections to which it is.
    open_for = models.ManyToManyField(Section, related_name="open_topics", blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "name"], name="terms_topic_named_once")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        """Many lists only number their topics."""
        return _("Topic %(number)s") % {"number": self.name} if self.name.isdigit() else self.name


class Listed(models.Manager["Term"]):
    def get_queryset(self) -> models.QuerySet["Term"]:
        return super().get_queryset().filter(removed=False)


class Term(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="terms")
    text = models.CharField(_("term"), max_length=200)
    expansion = models.CharField(_("expansion"), max_length=400, blank=True)
    description = models.TextField(_("description"))
    forbidden = models.JSONField(_("forbidden words"), default=list, blank=True)
    accepted = models.JSONField(_("accepted answers"), default=list, blank=True)
    # The teacher's last word on clues for this term: {word: is it allowed}.
    clue_overrides = models.JSONField(default=dict, blank=True)
    # A term taken off the list keeps its history, and finds it again if it comes back.
    removed = models.BooleanField(default=False)

    objects = Listed()
    with_removed = models.Manager()  # noqa: DJ012

    def __str__(self) -> str:
        return self.text

    @property
    def names(self) -> list[str]:
        """All that is right as a typed answer, its own text first."""
        return list(dict.fromkeys(filter(None, [self.text, self.expansion, *self.accepted])))
