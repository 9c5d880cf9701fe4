from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.courses.models import Course, Place
from classroom.activities.models import LONGEST_REASON, Column, Policy
from classroom.marking import TOP_MARK

HEAVIEST = 1000
MOST_DROPPED = 50


class Standing(models.TextChoices):
    """What a student has in a column."""

    MARK = "mark", pgettext_lazy("grade", "Mark")
    ABSENT = "absent", pgettext_lazy("student", "Absent")
    EXCUSED = "excused", pgettext_lazy("student", "Excused")
    NOTHING = "nothing", pgettext_lazy("student", "Does not count")


class Ruling(models.Model):
    """A cell that a teacher has set by hand. It stands whatever the activities give."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="rulings")
    place = models.ForeignKey(Place, models.CASCADE, related_name="rulings")
    standing = models.CharField(max_length=8, choices=Standing)
    value = models.DecimalField(max_digits=4, decimal_places=2, null=True, blank=True)
    # Only a column by hand may do without.
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("column", "place", name="gradebook_one_ruling_each"),
            models.CheckConstraint(
                condition=models.Q(standing="mark", value__isnull=False, value__range=(0, TOP_MARK))
                | (~models.Q(standing="mark") & models.Q(value=None)),
                name="gradebook_only_a_mark_has_a_value",
            ),
        ]

    def __str__(self) -> str:
        return f"place:{self.place_id}: {self.standing}"


class Weighting(models.Model):
    """What one kind of activity is worth in a course. With no row, it has the kind's own."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="weightings")
    kind = models.CharField(max_length=24)
    weight = models.PositiveSmallIntegerField()
    policy = models.CharField(max_length=16, choices=Policy)
    # How many of the worst a mean leaves out.
    drop = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("course", "kind", name="gradebook_weighed_once")]

    def __str__(self) -> str:
        return f"{self.kind}: {self.weight}"


class Habit(models.Model):
    """Where the course's teachers have had marks written in their own spreadsheets."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    # A `filling.memory.Memory`.
    layout = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"course:{self.course_id}"
