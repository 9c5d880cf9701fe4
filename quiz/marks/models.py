from django.db import models

from accounts.courses.models import Course
from classroom.activities.models import LONGEST_REASON, Policy
from classroom.marking import TOP_MARK
from quiz.models import Participant


class Preferences(models.Model):
    """The gradebook's policy for quizzes and its habits, where released programs look for them."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    policy = models.CharField(max_length=16, choices=Policy, default=Policy.MEAN)
    # A `filling.memory.Memory`.
    layout = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"{self.course_id}: {self.policy}"


class Override(models.Model):
    """A mark that the teacher gives in place of the formula's."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="override")
    mark = models.DecimalField(max_digits=4, decimal_places=2)
    reason = models.CharField(max_length=LONGEST_REASON)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(mark__range=(0, TOP_MARK)), name="marks_override_in_range"
            )
        ]

    def __str__(self) -> str:
        return f"{self.participant_id}: {self.mark}"


class FinalMark(models.Model):
    """What a participant had when the quiz was last closed. The gradebook has its own `Mark`."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="final")
    # None for an absence.
    mark = models.DecimalField(max_digits=4, decimal_places=2, null=True, blank=True)
    # A `sums.Sum`. None if the quiz was closed before these were kept.
    working = models.JSONField(null=True, blank=True)
    credits_earned = models.PositiveIntegerField(default=0)
    # A copy of the gradebook's, which does the paying.
    credits_paid = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.participant_id}: {self.mark}"
