from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.courses.models import Course
from tables.models import Table

FIRST_MU, FIRST_SIGMA = 25.0, 25 / 3
FIRST_RATING, POINTS_A_MU = 1500, 40
SETTLED_AFTER = 5


def shown(mu: float) -> int:
    """On a scale that players know from other sites."""
    return round(FIRST_RATING + POINTS_A_MU * (mu - FIRST_MU))


class Rating(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    game = models.CharField(max_length=32)
    # openskill's estimate of their skill, and its doubt.
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("user", "game", name="ratings_one_a_game")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.game}: {self.value}"

    @property
    def value(self) -> int:
        return shown(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.games < SETTLED_AFTER


class Outcome(models.Model):
    """What one game did to a rating."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="outcomes")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    # Among the people at the table.
    place = models.PositiveSmallIntegerField()
    people = models.PositiveSmallIntegerField()
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("rating", "table", name="ratings_count_once")]

    def __str__(self) -> str:
        return f"{self.table_id}: {self.before} to {self.after}"

    @property
    def change(self) -> int:
        return self.after - self.before


class Absentee(models.Model):
    """A student who stays out of a course's standings."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("course", "user", name="ratings_stay_out_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.course_id}"
