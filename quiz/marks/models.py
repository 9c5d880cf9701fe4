from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from quiz.marks.formula import TOP_MARK
from quiz.models import Participant

LONGEST_REASON = 300


class Policy(models.TextChoices):
    MEAN = "mean", _("Mean of the quizzes attended")
    BEST = "best", _("Best quiz")
    ABSENT_IS_ZERO = "absent_is_zero", _("Mean, with an absence as 0")


class Preferences(models.Model):
    """How a course is graded, and where its teachers' own gradebook takes the marks."""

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
    """What a participant had when the quiz was last closed. It counts while the quiz is closed."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="final")
    # None for an absence.
    mark = models.DecimalField(max_digits=4, decimal_places=2, null=True, blank=True)
    # A `sums.Sum`. None if the quiz was closed before these were kept.
    working = models.JSONField(null=True, blank=True)
    credits_earned = models.PositiveIntegerField(default=0)
    # Never falls: closing again takes nothing back.
    credits_paid = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.participant_id}: {self.mark}"
