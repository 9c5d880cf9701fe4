from django.conf import settings
from django.db import models
from django.urls import reverse

from classroom.activities.models import Activity
from tables.models import Table

KIND = "tournament"
MOST_ROUNDS = 9
LONGEST_ROUND_MINUTES = 60
MOST_ENTRANTS = 1000


class Tournament(models.Model):
    activity = models.OneToOneField(Activity, models.CASCADE, related_name="tournament")
    game = models.CharField(max_length=32)
    options = models.JSONField(default=dict)
    rounds = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()  # at most
    minutes = models.PositiveSmallIntegerField()  # for a round
    programs = models.BooleanField(default=False)
    # The one in play, or the last. 0 while people enter.
    round = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.activity.title

    def get_absolute_url(self) -> str:
        return reverse("tournaments:live", args=[self.activity.course_id, self.pk])

    @property
    def news(self) -> str:
        """For the few screens that follow each entry and each table."""
        return f"tournament.{self.pk}"

    @property
    def news_of_rounds(self) -> str:
        return f"tournament.{self.pk}.rounds"


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    # Their games stay when the account goes, since others' tie-breaks count on them.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries"
    )
    # They get no seat in later rounds, unless they enter again.
    has_left = models.BooleanField(default=False)
    # A bot finished their last game. It starts their next one too, so that nobody waits.
    is_away = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("tournament", "user", name="tournaments_enter_once")]

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.user_id}"


class Sitting(models.Model):
    """An entrant's game in one round."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sittings")
    round = models.PositiveSmallIntegerField()
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    rivals = models.PositiveSmallIntegerField()
    # Two for each rival beaten, and one for a tie. None while the table plays.
    halves = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("entrant", "round", name="tournaments_one_seat")]

    def __str__(self) -> str:
        return f"{self.entrant_id} in round {self.round}"
