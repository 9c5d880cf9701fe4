from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import visitors
from campus import jobs
from campus.models import Identity, Platform, Provider
from refusals import Refused
from refusals.wording import explain

_BY_HAND = ["client_id", "deployments", "login_url", "token_url", "keys_url"]


class CampusAdmin(admin.ModelAdmin):
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 3})}}

    def has_module_permission(self, request: HttpRequest) -> bool:
        """A laptop, which no platform could reach, does not list these pages."""
        is_here = request.path.startswith(f"{reverse('admin:index')}campus/")
        is_used = Provider.objects.exists() or Platform.objects.exists()
        is_wanted = settings.BEHIND_TLS_PROXY or is_here or is_used
        return is_wanted and super().has_module_permission(request)


class ProviderForm(forms.ModelForm):
    client_id = forms.CharField(label=_("Client ID"), max_length=255)
    client_secret = forms.CharField(
        label=_("Client secret"),
        help_text=_("It is never shown. Leave this empty to keep it."),
        max_length=500,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_client_secret(self) -> str:
        """It is not sent to an address other than the one that it was given for."""
        kept = "" if "issuer" in self.changed_data else self.instance.client_secret
        return self.cleaned_data["client_secret"] or kept


@admin.register(Provider)
class ProviderAdmin(CampusAdmin):
    form = ProviderForm
    change_form_template = "admin/campus/provider.html"
    list_display = ["name", "issuer", "is_active"]
    fieldsets = [
        (None, {"fields": ["name", "issuer", "client_id", "client_secret", "makes_accounts"]}),
        (
            _("Roles"),
            {
                "description": _(
                    "Everyone is a student, unless their claim holds one of these values, each on "
                    "a line of its own."
                ),
                "fields": ["role_claim", "teacher_values", "moderator_values", "admin_values"],
            },
        ),
        (_("Other settings"), {"fields": ["scopes", "other_hosts", "is_active"]}),
    ]

    def render_change_form(self, request: Any, context: Any, *more: Any, **options: Any) -> Any:
        context["return_url"] = visitors.public_url(request, reverse("campus:sso_return"))
        return super().render_change_form(request, context, *more, **options)

    def save_model(self, request: HttpRequest, obj: Provider, form: Any, change: bool) -> None:
        obj.discovered_at = None
        obj.save()
        if obj.is_active:
            transaction.on_commit(partial(self._try, request, obj))

    def _try(self, request: HttpRequest, provider: Provider) -> None:
        from campus import sso

        try:
            sso.discover(provider)
        except Refused as refusal:
            messages.warning(request, explain(refusal))
        else:
            messages.success(request, _("%(site)s answers as it should.") % {"site": provider})


class PlatformForm(forms.ModelForm):
    # No default: a role is given only as an admin has chosen.
    makes_teachers = forms.TypedChoiceField(
        label=_("Who may teach"),
        choices=[
            (True, _("Whoever is a teacher of a course there")),
            (False, _("Only those whom an admin has made teachers here")),
        ],
        coerce=lambda chosen: chosen == "True",
        widget=forms.RadioSelect,
    )

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if any(given.get(name) for name in _BY_HAND):
            for name in _BY_HAND:
                if given.get(name) == "":
                    self.add_error(name, _("To register by hand, fill this in too."))
        twins = Platform.objects.exclude(pk=self.instance.pk).exclude(client_id="")
        if twins.filter(issuer=given.get("issuer", ""), client_id=given.get("client_id", "")):
            self.add_error("client_id", _("That registration is already here."))


@admin.register(Platform)
class PlatformAdmin(CampusAdmin):
    form = PlatformForm
    change_form_template = "admin/campus/platform.html"
    list_display = ["name", "issuer", "client_id", "is_active"]
    fieldsets = [
        (None, {"fields": ["name", "issuer", "makes_teachers"]}),
        (
            _("Registration"),
            {
                "description": _(
                    "For Moodle, leave these empty: saving gives you one address to paste there."
                ),
                "fields": [*_BY_HAND, "audience"],
            },
        ),
        (_("Other settings"), {"fields": ["other_hosts", "is_active"]}),
    ]

    def render_change_form(self, request: Any, context: Any, *more: Any, **options: Any) -> Any:
        from campus.lti import registering

        absolute, platform = partial(visitors.public_url, request), options["obj"]
        context["ours"] = registering.Addresses.made_by(absolute)
        if platform and not platform.client_id:
            context["link"] = absolute(registering.link_path(platform))
        return super().render_change_form(request, context, *more, **options)

    def save_model(self, request: HttpRequest, obj: Platform, form: Any, change: bool) -> None:
        from campus.lti import registering

        if not obj.private_key:
            registering.give_keys(obj)
        obj.save()
        if {"is_active", "other_hosts"}.intersection(form.changed_data):
            for connection in obj.connections.all():
                jobs.send_marks_soon(connection)

    def response_post_save_add(self, request: HttpRequest, obj: Platform) -> Any:
        return redirect("admin:campus_platform_change", obj.pk)


@admin.register(Identity)
class IdentityAdmin(CampusAdmin):
    """Deleting one unlinks the account. Only its owner can link it."""

    list_display = ["user", "issuer", "linked_at"]
    list_select_related = ["user"]
    search_fields = ["user__username", "user__display_name", "=subject"]
    fields = ["user", "issuer", "subject", "linked_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
