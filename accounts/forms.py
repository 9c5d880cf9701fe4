from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import confirming, passwords, switches
from accounts.models import Theme
from refusals import Refused
from refusals.wording import explain

_FIELD_FOR_CODE = {
    "bad_username": "username",
    "username_taken": "username",
    "bad_display_name": "display_name",
    "bad_email": "email",
    "weak_password": "password",
    "wrong_current_password": "current_password",
    "wrong_code": "code",
}


@contextmanager
def showing_refusal(form: forms.BaseForm) -> Iterator[None]:
    """Turns a refusal into an error of the form."""
    try:
        yield
    except Refused as refusal:
        field = _FIELD_FOR_CODE.get(refusal.code)
        form.add_error(field if field in form.fields else None, explain(refusal))


def _username(label: Any, **options: Any) -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(label=label, widget=forms.TextInput(typing), **options)


def _password(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, strip=False, max_length=passwords.LONGEST, widget=widget, **options
    )


def new_password(label: Any) -> forms.CharField:
    return _password(label, "new-password", help_text=_("At least 8 characters."))


def _current_password() -> forms.CharField:
    return _password(_("Your current password"), "current-password")


def _display_name() -> forms.CharField:
    return forms.CharField(
        label=_("Name shown to others"),
        help_text=_("If you leave it empty, they see your username."),
        max_length=120,
        required=False,
    )


class SignInForm(forms.Form):
    username = _username(_("Username, DNI or e-mail"), max_length=254)
    password = _password(_("Password"), "current-password")


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Six-digit code"),
        max_length=12,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class RegisterForm(forms.Form):
    username = _username(_("Username"), max_length=64)
    display_name = _display_name()
    password = new_password(_("Password"))


class EmailForm(forms.Form):
    email = forms.EmailField(label=_("E-mail"), max_length=254)


class NewPasswordForm(forms.Form):
    password = new_password(_("New password"))


class ConfirmForm(forms.Form):
    """Given the request, it asks an account that has no password for a fresh sign-in instead."""

    current_password = _current_password()

    def __init__(self, *arguments: Any, request: Any = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.request, self.needs_sign_in = request, False
        if request and not request.user.has_usable_password():
            del self.fields["current_password"]
            self.needs_sign_in = not confirming.is_fresh(request)

    def require_owner(self) -> None:
        confirming.require_owner(self.request, self.cleaned_data.get("current_password"))


class ChangePasswordForm(ConfirmForm):
    password = new_password(_("New password"))


class ChangeEmailForm(ConfirmForm):
    email = forms.EmailField(label=_("E-mail"), max_length=254, required=False)
    field_order = ["email", "current_password"]


class StartTwoFactorForm(ConfirmForm, CodeForm):
    field_order = ["code", "current_password"]


class ProfileForm(forms.Form):
    display_name = _display_name()
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("As in my browser")), *settings.LANGUAGES],
        required=False,
    )
    theme = forms.ChoiceField(label=_("Appearance"), choices=Theme.choices, required=False)


class FirstAdminForm(RegisterForm):
    casino = forms.ChoiceField(
        label=_("Should the site have a casino?"),
        help_text=_("Blackjack and roulette, for play credits. You can change this later."),
        choices=[("yes", _("Yes")), ("no", _("No"))],
        initial="yes",
        required=False,
        widget=forms.RadioSelect,
    )


class SwitchesField(forms.MultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        widget = forms.CheckboxSelectMultiple
        super().__init__(
            label=_("Switch off"),
            choices=switches.choices,
            required=False,
            widget=widget,
            **options,
        )
