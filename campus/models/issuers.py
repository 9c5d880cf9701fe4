"""The sites that an admin has registered, and whose word on who somebody is counts here."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from campus.origins import origin_of, validate_addresses


def _address(label: Any, **options: Any) -> Any:
    return models.CharField(label, max_length=500, validators=[validate_addresses], **options)


class Issuer(models.Model):
    name = models.CharField(_("name"), max_length=60, help_text=_("As people know it."))
    issuer = models.CharField(
        _("address"),
        max_length=255,
        validators=[validate_addresses],
        help_text=_("Exactly as it names itself: its “issuer”."),
    )
    client_id = models.CharField(_("client ID"), max_length=255, blank=True)
    other_hosts = models.TextField(
        _("other hosts"),
        max_length=2000,
        blank=True,
        validators=[validate_addresses],
        help_text=_("Any more that Recreo may call for it, one on each line, with https://."),
    )
    is_active = models.BooleanField(_("in use"), default=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def origins(self) -> set[str]:
        return {*map(origin_of, self.addresses())} - {""}

    def addresses(self) -> list[str]:
        return [self.issuer, *self.other_hosts.split()]


class Provider(Issuer):
    """An OpenID Connect provider."""

    client_secret = models.CharField(_("client secret"), max_length=500, blank=True)
    scopes = models.CharField(_("scopes"), max_length=200, default="openid profile")
    makes_accounts = models.BooleanField(
        _("makes accounts"),
        default=True,
        help_text=_("Whoever it signs in may have an account, even if registration is closed."),
    )
    role_claim = models.CharField(_("claim that holds the roles"), max_length=200, blank=True)
    teacher_values = models.TextField(_("values for a teacher"), max_length=2000, blank=True)
    moderator_values = models.TextField(_("values for a moderator"), max_length=2000, blank=True)
    admin_values = models.TextField(_("values for an admin"), max_length=2000, blank=True)
    # An `sso.Endpoints`, as last discovered.
    endpoints = models.JSONField(default=dict, editable=False)
    discovered_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("sign-in provider")
        verbose_name_plural = _("sign-in providers")


class Platform(Issuer):
    """An LTI 1.3 platform. It has no client ID until its registration is complete."""

    makes_teachers = models.BooleanField(_("who may teach"))
    deployments = models.TextField(
        _("deployment IDs"), max_length=2000, blank=True, help_text=_("One on each line.")
    )
    login_url = _address(_("authentication request URL"), blank=True)
    token_url = _address(_("access token URL"), blank=True)
    keys_url = _address(_("public keyset URL"), blank=True)
    audience = models.CharField(
        _("access token audience"),
        max_length=500,
        blank=True,
        help_text=_("Only if the platform states one."),
    )
    private_key = models.TextField(editable=False)
    public_key = models.TextField(editable=False)

    class Meta:
        verbose_name = _("learning platform")
        verbose_name_plural = _("learning platforms")

    def addresses(self) -> list[str]:
        return [*super().addresses(), self.login_url, self.token_url, self.keys_url]
