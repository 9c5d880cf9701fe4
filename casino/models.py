from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course


class GameKey(models.TextChoices):
    BLACKJACK = "blackjack", _("Blackjack")
    ROULETTE = "roulette", _("Roulette")


class Round(models.Model):
    """A settled round, kept so that anyone can check it. It names nobody."""

    table = models.PositiveBigIntegerField(_("table"))
    number = models.PositiveIntegerField(_("round"))
    game = models.CharField(_("game"), max_length=16, choices=GameKey)
    seed = models.CharField(_("seed"), max_length=64)
    # What the table showed: {"pocket": 17}, or {"hands": [["AS", "9D"]], "dealer": ["KH", "7C"]}.
    drawn = models.JSONField()
    at = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="casino_one_round")]

    def __str__(self) -> str:
        return f"{self.table}/{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("casino:round", args=[self.table, self.number])


class Totals(models.Model):
    """One player's running totals at one game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=16, choices=GameKey)
    rounds = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    expected = models.FloatField(default=0)
    variance = models.FloatField(default=0)

    class Meta:
        abstract = True


class Standing(Totals):
    """The totals now, so that a ranking costs the same whatever the history."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="casino_one_standing")]
        indexes = [models.Index(fields=["game", "-net"])]

    def __str__(self) -> str:
        return f"{self.game}: {self.net:+}"


class Play(Totals):
    """A player's part in a round, with the totals after it."""

    # None for a stake forfeited by leaving, which owes nothing to chance.
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="plays")
    staked = models.BigIntegerField()
    returned = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "rounds"], name="casino_one_play")
        ]

    def __str__(self) -> str:
        return f"{self.game}: {self.gain:+}"

    @property
    def gain(self) -> int:
        return self.returned - self.staked


class PotDay(models.Model):
    """What a player has gained from pots, on the last day that they played in one."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    day = models.DateField()
    net = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.day}: {self.net:+}"


class Limits(models.Model):
    """What a course's teachers allow its students, at any table."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="casino_limits")
    closed = models.BooleanField(default=False)
    daily_loss_cap = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.course)


class ClosedHours(models.Model):
    """In the site's time zone. An end that is not after the start falls on the next day."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="casino_closed_hours")
    weekday = models.PositiveSmallIntegerField(choices=WEEKDAYS)
    start = models.TimeField()
    end = models.TimeField()

    class Meta:
        ordering = ["weekday", "start", "end"]
        constraints = [
            models.UniqueConstraint(
                fields=["course", "weekday", "start", "end"], name="casino_hours_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.start:%H:%M}–{self.end:%H:%M}"

    @property
    def ends_next_day(self) -> bool:
        return self.end <= self.start

    def end_after(self, local: datetime) -> datetime | None:
        """When the period that holds this naive time ends, or None outside these hours."""
        day = local.date() - timedelta((local.weekday() - self.weekday) % 7)
        end = datetime.combine(day + timedelta(self.ends_next_day), self.end)
        return end if datetime.combine(day, self.start) <= local < end else None
