from django.db import models
from django.urls import reverse

from classroom.activities.models import Activity
from tables.models import Table
from take6.teams.models import LONGEST_NAME, Team

KIND = "league"
MOST_DEALS = 500
LONGEST_MOVE_SECONDS = 60


class League(models.Model):
    activity = models.OneToOneField(Activity, models.CASCADE, related_name="league")
    length = models.PositiveSmallIntegerField()  # in deals
    seconds = models.PositiveSmallIntegerField()  # for a move
    # Whether the end of a deal starts the next.
    is_running = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.activity.title

    def get_absolute_url(self) -> str:
        return reverse("league:standings", args=[self.activity.course_id, self.pk])

    @property
    def news(self) -> str:
        return f"league.{self.pk}"


class Competitor(models.Model):
    """A team or a house bot. It has the same seat in every deal."""

    league = models.ForeignKey(League, models.CASCADE, related_name="competitors")
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LONGEST_NAME)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    is_yardstick = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint("league", "seat", name="league_one_a_seat")]

    def __str__(self) -> str:
        return self.name


class Deal(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    is_finished = models.BooleanField(default=False)
    # By seat, once it is finished.
    bulls = models.JSONField(default=list)
    missed = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("league", "number", name="league_one_a_number")]

    def __str__(self) -> str:
        return f"{self.league_id}/{self.number}"
