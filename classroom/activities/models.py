from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.courses.models import Course, Place, Section
from classroom.marking import TOP_MARK

LONGEST_TITLE = 120
LONGEST_REASON = 300


class Policy(models.TextChoices):
    """How a student's marks of one kind are joined."""

    MEAN = "mean", _("Mean of those attended")
    BEST = "best", _("The best")
    ABSENT_IS_ZERO = "absent_is_zero", _("Mean, with an absence as 0")


class State(models.TextChoices):
    DRAFT = "draft", pgettext_lazy("activity", "Draft")
    OPEN = "open", pgettext_lazy("activity", "Open")
    CLOSED = "closed", pgettext_lazy("activity", "Closed")


class Column(models.Model):
    """One mark for each student: from an activity that each section plays once, or by hand."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="columns")
    kind = models.CharField(max_length=24)
    title = models.CharField(_("title"), max_length=LONGEST_TITLE)
    by_hand = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class Activity(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="activities")
    kind = models.CharField(max_length=24)
    title = models.CharField(_("title"), max_length=LONGEST_TITLE)
    column = models.ForeignKey(Column, models.CASCADE, related_name="activities")
    # Its marks take the place of absences in its column, which may be another kind's.
    is_make_up = models.BooleanField(default=False)
    # Apart from `sections`, so that removing the last of them does not widen the activity.
    whole_course = models.BooleanField(default=True)
    sections = models.ManyToManyField(Section, related_name="activities", blank=True)
    # It is for them too, whatever their section.
    visitors = models.ManyToManyField(Place, related_name="visits", blank=True)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    planned_on = models.DateField(_("planned for"), null=True, blank=True)
    opened_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "activities"

    def __str__(self) -> str:
        return self.title

    @property
    def is_draft(self) -> bool:
        return self.state == State.DRAFT

    @property
    def is_closed(self) -> bool:
        return self.state == State.CLOSED

    @property
    def section_ids(self) -> list[int]:
        return [section.pk for section in self.sections.all()]


class Mark(models.Model):
    """What a place had when the activity was last closed. It counts while that is closed."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="marks")
    place = models.ForeignKey(Place, models.CASCADE, related_name="marks")
    # None for an absence.
    value = models.DecimalField(max_digits=4, decimal_places=2, null=True, blank=True)
    # The teacher's reason, where they set the value inside the activity.
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    # False once a later closing has left the place out. The row stays for its credits.
    counts = models.BooleanField(default=True)
    credits_earned = models.PositiveIntegerField(default=0)
    # Never falls: closing again takes nothing back.
    credits_paid = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint("activity", "place", name="activities_one_mark_each"),
            models.CheckConstraint(
                condition=models.Q(value__range=(0, TOP_MARK)), name="activities_mark_in_range"
            ),
        ]

    def __str__(self) -> str:
        return f"place:{self.place_id}: {self.value}"
