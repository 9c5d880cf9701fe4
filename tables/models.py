import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course

# The layout of stored states and moves. A table of a later one is refused: see `versions`.
FORMAT = 1


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("In play")
    FINISHED = "finished", _("Finished")


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Anyone")
    COURSE = "course", _("People of one course")
    LINK = "link", _("Only those with the link")


def unguessable_id() -> int:
    """A private table's id is its secret. Fifteen digits stay exact in JavaScript."""
    return 10**14 + secrets.randbelow(9 * 10**14)


class Table(models.Model):
    id = models.BigIntegerField(primary_key=True, default=unguessable_id, editable=False)
    game = models.CharField(_("game"), max_length=32)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    course = models.ForeignKey(Course, models.SET_NULL, null=True, blank=True, related_name="+")
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    options = models.JSONField(default=dict, blank=True)
    state = models.TextField(blank=True)  # JSON; empty until play starts
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules_version = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=0)
    # Rises when seats or surroundings change, so that other moves need not read them.
    revision = models.PositiveIntegerField(default=0)
    # Ended by the engine or a moderator, not by the rules.
    closed = models.BooleanField(default=False)
    # The page of what arranged it, such as a tournament. Such a table has no host.
    occasion = models.CharField(max_length=100, blank=True, db_default="")
    # Milliseconds. Since when it has waited, clocks stopped, for a person to come back.
    paused_at = models.BigIntegerField(null=True, blank=True)
    # `wake_at` is the earliest of the rules' deadline and the other three.
    ends_at = models.BigIntegerField(null=True, blank=True)
    bots_at = models.BigIntegerField(null=True, blank=True)
    idle_at = models.BigIntegerField(null=True, blank=True)
    wake_at = models.BigIntegerField(null=True, blank=True, db_index=True)
    # How much of `Pulse.away_ms` its clocks have been given back.
    away_ms = models.BigIntegerField(default=0, db_default=0)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(_("opened"), default=timezone.now)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [models.Index(fields=["status", "game", "created_at"])]

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"


class Pulse(models.Model):
    """One row: when a server was last known to run, and for how long in all none has."""

    at = models.BigIntegerField()
    away_ms = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.at)


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    bot = models.CharField(max_length=32, blank=True)
    guest = models.CharField(max_length=40, blank=True)  # someone sharing the user's device
    covered = models.BooleanField(default=False)
    left = models.BooleanField(default=False)
    misses = models.PositiveSmallIntegerField(default=0)
    won = models.BooleanField(default=False)
    # In the finishing order, from 1. Those who tie share the better place.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    prize = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint("table", "number", name="one_seat_a_number")]
        indexes = [models.Index(fields=["table", "left"])]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"


class Move(models.Model):
    """A line of a table's log. It names seats by number, and nobody by name."""

    class Kind(models.TextChoices):
        SETUP = "setup"
        RULES = "rules"
        SEATING = "seating"  # the engine's own; replay passes over it

    table = models.ForeignKey(Table, models.PROTECT, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    action = models.TextField()  # JSON, as is the context
    context = models.TextField()

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [models.UniqueConstraint("table", "version", name="one_move_a_version")]

    def __str__(self) -> str:
        return f"{self.table_id} v{self.version}"


class Receipt(models.Model):
    """The answer that an action got, to give again if the action is sent again."""

    # A digest of the table, the user and the action's id.
    key = models.CharField(max_length=32, primary_key=True)
    refusal = models.TextField(blank=True)  # JSON; empty if the action was taken
    at = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return self.key


class ChatMessage(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat")
    text = models.CharField(_("text"), max_length=300)
    at = models.DateTimeField(_("date"), default=timezone.now)
    hidden = models.BooleanField(_("hidden"), default=False)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")

    def __str__(self) -> str:
        return self.text
