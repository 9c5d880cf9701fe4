import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from classroom.bank.models import Question as BankQuestion
from classroom.terms.models import Term, Topic
from modulopoly import edition as data
from tables.models import Table


class Audience(models.TextChoices):
    TEACHERS = "teachers", _("Only the course's teachers (a draft)")
    COURSE = "course", _("The course's students")
    SITE = "site", _("Everyone on this site")


class Edition(models.Model):
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="editions", verbose_name=_("course")
    )
    name = models.CharField(_("name"), max_length=data.LONGEST_TITLE)
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    audience = models.CharField(
        _("Who may play it"), max_length=8, choices=Audience, default=Audience.COURSE
    )
    downloadable = models.BooleanField(
        default=False  # by players, as a box or a file, answers included
    )
    board_data = models.JSONField(editable=False)
    chance_data = models.JSONField(editable=False)

    class Meta:
        verbose_name = _("edition")
        verbose_name_plural = _("editions")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("modulopoly:edition", args=[self.course_id, self.pk])

    @property
    def board(self) -> data.Board:
        return msgspec.convert(self.board_data, data.Board)

    @property
    def chance(self) -> tuple[data.ChanceCard, ...]:
        return msgspec.convert(self.chance_data, tuple[data.ChanceCard, ...])


class Question(models.Model):
    """Written out, or only a term or a question of the bank, whose card is made when needed."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="questions")
    term = models.ForeignKey(Term, models.CASCADE, null=True, blank=True, related_name="+")
    banked = models.ForeignKey(
        BankQuestion, models.CASCADE, null=True, blank=True, related_name="+"
    )
    # A written question that is filed under a topic is closed whenever the topic is.
    topic = models.ForeignKey(Topic, models.SET_NULL, null=True, blank=True, related_name="+")
    text = models.TextField(blank=True)
    choices = models.JSONField(default=list, blank=True)
    answer = models.CharField(max_length=data.LONGEST_CHOICE, blank=True)
    also = models.JSONField(default=list, blank=True)
    in_order = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("edition", "term", name="modulopoly_term_once"),
            models.UniqueConstraint("edition", "banked", name="modulopoly_banked_once"),
        ]

    def __str__(self) -> str:
        return self.text or (f"term {self.term_id}" if self.term_id else f"bank {self.banked_id}")


class Deal(models.Model):
    """Where the questions of a game on a course's edition came from."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    # A `cards.Source` for each card of the game's deck.
    sources = models.JSONField()
    # The places in that deck of the cards whose topic is closed now.
    withheld = models.JSONField(default=list)
    # The ids of the players' sections. With none, it has only what is open to everyone.
    sections = models.JSONField(default=list)
    # As `withheld`, for those who watch, who may be of any section.
    unwatchable = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.table_id)


class Attempt(models.Model):
    """An answer given by somebody of the class."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="attempts")
    # None for a guest on somebody's device.
    student = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    given = models.CharField(max_length=data.LONGEST_CHOICE, blank=True)
    right = models.BooleanField()
    helped = models.BooleanField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.given
