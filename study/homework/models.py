import secrets
from datetime import datetime

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Place
from classroom.activities.models import Activity
from classroom.bank import content
from classroom.bank.models import Question
from classroom.terms.models import Topic

KIND = "homework"
MOST_QUESTIONS = 200
LARGEST_POOL = 1000
LARGEST_GOAL = 1000
MOST_ATTEMPTS = 10
MOST_MINUTES = 600


class Showing(models.TextChoices):
    """When a student gets their score and the keys."""

    CLOSED = "closed", _("Once it has closed for everyone")
    SCORE_FIRST = "score_first", _("The score on handing in, and the answers once it has closed")
    HANDED_IN = "handed_in", _("The score on handing in, and the answers after the last attempt")
    NEVER = "never", _("Never: only the mark")


def new_secret() -> str:
    return secrets.token_hex(16)


class Homework(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="homework")
    activity = models.OneToOneField(Activity, models.CASCADE, related_name="homework")
    # With neither of these, it is its `items`, in their order.
    draw = models.PositiveSmallIntegerField(default=0)
    goal = models.PositiveSmallIntegerField(default=0)
    topics = models.ManyToManyField(Topic, related_name="+", blank=True)
    # A draft may have none: it then opens when it stops being one.
    opens = models.DateTimeField(null=True, blank=True)
    due = models.DateTimeField()
    closes = models.DateTimeField()
    attempts_allowed = models.PositiveSmallIntegerField(default=1)
    minutes = models.PositiveSmallIntegerField(default=0)
    late_penalty = models.PositiveSmallIntegerField(default=0)  # per cent of the mark
    showing = models.CharField(max_length=16, choices=Showing, default=Showing.CLOSED)
    # The places that have been mailed, so that none is twice.
    reminded = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("homework:page", args=[self.course_id, self.pk])

    @property
    def title(self) -> str:
        return self.activity.title

    def has_opened(self, now: datetime) -> bool:
        return not self.activity.is_draft and self.opens is not None and self.opens <= now


class Item(models.Model):
    """The homework's own copy of a question."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="items")
    # The bank's id for it, which stays here if the bank lets the question go.
    number = models.PositiveBigIntegerField()
    source = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    stored = models.JSONField()
    void = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("homework", "number", name="homework_item_once")]

    def __str__(self) -> str:
        return f"{self.homework_id}/{self.number}"

    @property
    def content(self) -> content.Content:
        return msgspec.convert(self.stored, content.Content)


class Extension(models.Model):
    """One student's later date, or further attempts."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="extensions")
    place = models.ForeignKey(Place, models.CASCADE, related_name="+")
    until = models.DateTimeField(null=True, blank=True)
    more_attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("homework", "place", name="homework_extended_once")]

    def __str__(self) -> str:
        return f"place:{self.place_id}"


class Attempt(models.Model):
    homework = models.ForeignKey(Homework, models.CASCADE, related_name="attempts")
    place = models.ForeignKey(Place, models.CASCADE, related_name="homework_attempts")
    number = models.PositiveSmallIntegerField()
    # The numbers of its items, in order, and what shuffles their choices.
    asked = models.JSONField()
    seed = models.CharField(max_length=32, default=new_secret)
    started_at = models.DateTimeField()
    # Its time limit, with the student's extra time; and `Pulse.away_ms` when it began.
    seconds = models.PositiveIntegerField(default=0)
    away_ms = models.BigIntegerField(default=0)
    # Also set when the time limit ends. Closing leaves it, so that a later date lets it go on.
    handed_in_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("homework", "place", "number", name="homework_attempt_once")
        ]

    def __str__(self) -> str:
        return f"place:{self.place_id}/{self.number}"

    def seed_for(self, item: Item) -> str:
        return f"{self.seed}:{item.number}"


class Answer(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="answers")
    stored = models.TextField()  # a `content.Answer`, in JSON
    # By the device's reckoning, so that one which was offline does not undo a later answer.
    given_at = models.DateTimeField()
    saved_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("attempt", "item", name="homework_answered_once")]

    def __str__(self) -> str:
        return f"{self.attempt_id}/{self.item_id}"


class Subscription(models.Model):
    """How a student follows their deadlines."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Whoever has it can read the calendar.
    key = models.CharField(max_length=32, default=new_secret, unique=True)
    by_email = models.BooleanField(default=False)
    # The address at which they use the site, for the mail's link.
    site_url = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"user:{self.user_id}"
