from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.moderation.wording import action_in_words

USER = settings.AUTH_USER_MODEL


class Report(models.Model):
    class About(models.TextChoices):
        MESSAGE = "message", _("A message")
        NAME = "name", _("Their name")
        PLAYER = "player", _("How they behave")

    reporter = models.ForeignKey(
        USER, models.SET_NULL, null=True, related_name="reports_made", verbose_name=_("reported by")
    )
    player = models.ForeignKey(
        USER, models.CASCADE, related_name="reports_received", verbose_name=_("player")
    )
    about = models.CharField(_("about"), max_length=8, choices=About)
    # The message or the name as it stood, whatever becomes of it.
    quote = models.TextField(_("what was written"), blank=True)
    comment = models.CharField(_("comment"), max_length=500, blank=True)
    # Numbers, because this app knows nothing of tables.
    message_id = models.BigIntegerField(null=True, blank=True)
    table_id = models.BigIntegerField(null=True, blank=True)
    at = models.DateTimeField(_("date"), default=timezone.now)
    closed_at = models.DateTimeField(_("dealt with"), null=True, blank=True, db_index=True)

    class Meta:
        verbose_name = pgettext_lazy("moderation", "report")
        verbose_name_plural = pgettext_lazy("moderation", "reports")

    def __str__(self) -> str:
        return f"#{self.pk}"


class Block(models.Model):
    blocker = models.ForeignKey(USER, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(USER, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class Kind(models.TextChoices):
    HIDE = "hide", _("Message hidden")
    WARN = "warn", _("Warning")
    RENAME = "rename", _("Name changed")
    MUTE = "mute", _("Muted")
    REMOVE = "remove", _("Removed from a table")
    SUSPEND = "suspend", _("Suspended from games")
    BAN = "ban", _("Banned from games")


class Sanction(models.Model):
    player = models.ForeignKey(
        USER, models.CASCADE, related_name="sanctions", verbose_name=_("player")
    )
    kind = models.CharField(_("sanction"), max_length=8, choices=Kind)
    reason = models.CharField(_("reason"), max_length=500)
    moderator = models.ForeignKey(
        USER, models.SET_NULL, null=True, related_name="+", verbose_name=_("moderator")
    )
    message_id = models.BigIntegerField(null=True, blank=True)
    table_id = models.BigIntegerField(null=True, blank=True)
    # The name that a renaming took away, for its undoing.
    former_name = models.CharField(max_length=120, blank=True)
    at = models.DateTimeField(_("date"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True, blank=True)
    undone_at = models.DateTimeField(_("undone"), null=True, blank=True)
    read_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_in_force(self) -> bool:
        return self.undone_at is None and (self.until is None or self.until > timezone.now())


class Act(models.Model):
    """A line of the staff log. It names by number, and outlives whoever and whatever it names."""

    at = models.DateTimeField(_("date"), default=timezone.now)
    actor = models.ForeignKey(
        USER, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    action = models.CharField(_("action"), max_length=60)
    course = models.ForeignKey(
        "courses.Course", models.DO_NOTHING, null=True, db_constraint=False, related_name="acts"
    )
    subject = models.CharField(_("subject"), max_length=80, blank=True, db_index=True)
    reason = models.TextField(_("reason"), blank=True)
    data = models.JSONField(_("details"), default=dict)

    class Meta:
        verbose_name = _("act of staff")
        verbose_name_plural = _("staff log")

    def __str__(self) -> str:
        return action_in_words(self.action)
