"""Who somebody is elsewhere, and the steps by which they arrive."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from campus.models.issuers import Platform, Provider

STEP_LASTS = timedelta(minutes=30)


def new_key() -> str:
    return secrets.token_urlsafe(32)


def step_end() -> datetime:
    return timezone.now() + STEP_LASTS


class Identity(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="identities",
        verbose_name=_("person"),
    )
    issuer = models.CharField(_("address"), max_length=255)
    subject = models.CharField(_("identifier there"), max_length=255)
    linked_at = models.DateTimeField(_("linked"), auto_now_add=True)
    # What the admin's mapping last made of it and, if that changed the account, its role before.
    role = models.CharField(max_length=16, choices=Role, blank=True, editable=False)
    former_role = models.CharField(max_length=16, choices=Role, blank=True, editable=False)

    class Meta:
        verbose_name = _("linked account")
        verbose_name_plural = _("linked accounts")
        constraints = [
            models.UniqueConstraint("issuer", "subject", name="campus_one_account_each"),
            models.UniqueConstraint("issuer", "user", name="campus_one_subject_each"),
        ]

    def __str__(self) -> str:
        return f"{self.user} · {self.issuer}"

    @property
    def gave_role(self) -> bool:
        return bool(self.former_role) and self.user.role == self.role


class Step(models.Model):
    key = models.CharField(max_length=64, primary_key=True, default=new_key)
    # A hash of the cookie of the browser that began it. No other can go on.
    browser = models.CharField(max_length=64)
    provider = models.ForeignKey(Provider, models.CASCADE, null=True, related_name="+")
    platform = models.ForeignKey(Platform, models.CASCADE, null=True, related_name="+")
    next_url = models.TextField(blank=True)
    # A hash of the secret of the platform's frame from which this window was opened.
    frame = models.CharField(max_length=64, blank=True, db_index=True)
    expires_at = models.DateTimeField(default=step_end, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.source)

    @property
    def source(self) -> Provider | Platform:
        source = self.provider or self.platform
        assert source
        return source


class Handshake(Step):
    """A browser has been sent to the issuer, with the key as its `state`."""

    nonce = models.CharField(max_length=64, default=new_key)
    verifier = models.CharField(max_length=64, default=new_key)
    # Who asked to link their account, if that is what this is for.
    linking = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )


class Arrival(Step):
    """The issuer has vouched for somebody, who has a step or two to go."""

    subject = models.CharField(max_length=255)
    name = models.CharField(max_length=200, blank=True)
    role = models.CharField(max_length=16, choices=Role, blank=True)
    # A `lti.messages.Launch`.
    launch = models.JSONField(default=dict)
    # Once it is set, the arrival signs nobody in again.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # The signed answer to a request for a link, which the frame is to hand back.
    answer = models.TextField(blank=True)
