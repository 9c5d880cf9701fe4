from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Reason(models.TextChoices):
    WELCOME = "welcome", _("Welcome grant")
    ALLOWANCE = "allowance", _("Daily allowance")
    QUIZ = "quiz", _("Quiz points")
    PRACTICE = "practice", _("Practice")
    HOMEWORK = "homework", _("Homework")
    GOAL = "goal", _("Weekly goal")
    ANSWER = "answer", _("Right answer")
    AWARD = "award", _("Teacher's award")
    PRIZE = "prize", _("Game won")
    TOURNAMENT = "tournament", _("Tournament prize")
    STAKE = "stake", _("Stake")
    PAYOUT = "payout", _("Winnings")
    REFUND = "refund", _("Stake returned")
    HOUSE = "house", _("Settled with the house")
    PURCHASE = "purchase", _("Purchase")
    ADJUSTMENT = "adjustment", _("Adjustment")
    REVERSAL = "reversal", _("Reversal")
    HANDOVER = "handover", _("Went with a place in a course")
    CLOSURE = "closure", _("Account closed")


class Account(models.Model):
    # "user:7", "table:52", or one of the site's own: "mint", "house", "shop".
    name = models.CharField(max_length=40, unique=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="wallet"
    )
    # None for the site's own accounts. They may owe, and a running total on them would make
    # every transfer wait for one row.
    balance = models.BigIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.CheckConstraint(condition=models.Q(balance__gte=0), name="ledger_no_debt")
        ]

    def __str__(self) -> str:
        return self.name


class Transfer(models.Model):
    key = models.CharField(max_length=200, unique=True)
    reason = models.CharField(_("reason"), max_length=16, choices=Reason)
    # What it was for, such as a game or an item. It can never be erased, so it names no person.
    note = models.CharField(_("note"), max_length=200, blank=True)
    at = models.DateTimeField(_("date"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")

    def __str__(self) -> str:
        return self.key


class Leg(models.Model):
    transfer = models.ForeignKey(Transfer, models.PROTECT, related_name="legs")
    account = models.ForeignKey(Account, models.PROTECT, related_name="legs", db_index=False)
    amount = models.BigIntegerField(_("amount"))
    balance_after = models.BigIntegerField(null=True, blank=True)
    # The transfer's, repeated so that one index finds an account's legs of one day.
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["account", "at"]), models.Index(fields=["account", "id"])]

    def __str__(self) -> str:
        return f"{self.account_id}: {self.amount:+}"


class AuditRun(models.Model):
    at = models.DateTimeField(_("date"), default=timezone.now)
    problems = models.JSONField(_("problems"), default=list, blank=True)

    class Meta:
        verbose_name = _("audit")
        verbose_name_plural = _("audits")
        get_latest_by = "at"

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"
