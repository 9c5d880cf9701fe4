from django.conf import settings
from django.db import models

from accounts.courses.codes import new_course_code
from accounts.courses.models import Course, Place

LONGEST_NAME = 40
LARGEST_TEAM = 12
MOST_TEAMS = 200


class Sizes(models.Model):
    """A course has teams once its teacher has set these."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="team_sizes")
    smallest = models.PositiveSmallIntegerField(default=4)
    largest = models.PositiveSmallIntegerField(default=5)

    def __str__(self) -> str:
        return f"{self.smallest} to {self.largest}"


class Team(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=LONGEST_NAME)
    # Its members give it to whoever is to join, since joining gives the bot's tokens.
    code = models.CharField(max_length=16, default=new_course_code)
    bot = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="team"
    )

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    place = models.OneToOneField(Place, models.CASCADE, related_name="membership")
    # Who held the place on joining. A place may be given to somebody else.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"place:{self.place_id} in {self.team_id}"
