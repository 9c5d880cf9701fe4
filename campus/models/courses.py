"""A course's tie to a platform's course: who is in it there, and which marks have gone there."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Place, Section
from campus.models.issuers import Platform
from refusals import Refused
from refusals.wording import explain


class Sends(models.TextChoices):
    ALL = "all", _("Each column, and the course's mark")
    COURSE_MARK = "course_mark", _("Only the course's mark")
    NOTHING = "nothing", _("No marks")


def as_problem(refusal: Refused) -> dict[str, Any]:
    """How a refusal is stored, so that it can be read in any language."""
    return {"code": refusal.code, "message": refusal.message, "details": refusal.details}


def in_words(problem: dict[str, Any]) -> str:
    if not problem:
        return ""
    return explain(Refused(problem["code"], problem["message"], **problem["details"]))


class Connection(models.Model):
    course = models.OneToOneField(Course, models.CASCADE, related_name="connection")
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="connections")
    deployment = models.CharField(max_length=255)
    context_id = models.CharField(max_length=255)
    title = models.CharField(max_length=200)
    # The teacher's, for what is named in their absence.
    language = models.CharField(max_length=8)
    # Each is empty until a launch offers that service.
    members_url = models.TextField(blank=True)
    groups_url = models.TextField(blank=True)
    line_items_url = models.TextField(blank=True)
    roster_read_at = models.DateTimeField(null=True)
    roster_problem = models.JSONField(default=dict)
    sends = models.CharField(max_length=16, choices=Sends, default=Sends.ALL)
    # Rises with each call for the marks to be sent. The job of an earlier round stands down.
    round = models.PositiveIntegerField(default=0)
    is_behind = models.BooleanField(default=False)
    marks_problem = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("connected course")
        verbose_name_plural = _("connected courses")
        constraints = [
            models.UniqueConstraint(
                "platform", "deployment", "context_id", name="campus_one_course_each"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def news(self) -> str:
        return f"campus.{self.course_id}"

    @property
    def why_no_roster(self) -> str:
        return in_words(self.roster_problem)

    @property
    def why_no_marks(self) -> str:
        return in_words(self.marks_problem)


class Member(models.Model):
    """A student, as the platform last told of them."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="members")
    subject = models.CharField(max_length=255)
    name = models.CharField(max_length=200)
    email = models.CharField(max_length=254, blank=True)
    national_id = models.CharField(max_length=40, blank=True)
    # The keys of their groups.
    groups = models.JSONField(default=list)
    # None while the teacher has to say who they are.
    place = models.OneToOneField(Place, models.SET_NULL, null=True, related_name="member")
    is_listed = models.BooleanField(default=True)
    # The platform has said something new of them, which the teacher has not seen.
    is_changed = models.BooleanField(default=False)
    # The teacher has undone their pairing, so only the teacher makes the next.
    is_disputed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("connection", "subject", name="campus_member_once")]

    def __str__(self) -> str:
        return f"member:{self.pk}"


class Group(models.Model):
    """One of the platform's. It may be a section, or a team that is no matter here."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="groups")
    key = models.CharField(max_length=255)
    # Moodle tells only the key.
    name = models.CharField(max_length=200, blank=True)
    section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+")
    is_settled = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("connection", "key", name="campus_group_once")]

    def __str__(self) -> str:
        return self.name or self.key


class LineItem(models.Model):
    """A column of the platform's gradebook. It outlives ours, so that it can be emptied."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="line_items")
    key = models.CharField(max_length=40)
    title = models.CharField(max_length=200)
    url = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("connection", "key", name="campus_line_item_once")]

    def __str__(self) -> str:
        return self.title


class Delivery(models.Model):
    """The last score for a cell. It is written before it is sent, in case no answer comes."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ARRIVED = "arrived"
        REFUSED = "refused"

    line_item = models.ForeignKey(LineItem, models.CASCADE, related_name="deliveries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="deliveries")
    # None empties the cell.
    value = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    problem = models.JSONField(default=dict)
    # The platform keeps the score with the latest.
    stamp = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("line_item", "member", name="campus_delivery_once")]

    def __str__(self) -> str:
        return f"member:{self.member_id}: {self.state}"
