import secrets

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.courses.services import awards, courses, places
from accounts.forms import new_password

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name of the course"), max_length=courses.LONGEST_NAME)


class EraseForm(forms.Form):
    name = forms.CharField(
        label=_("To confirm, type the name of the course"), widget=forms.TextInput(_AS_TYPED)
    )


class TeacherForm(forms.Form):
    username = forms.CharField(
        label=_("A colleague's username"), max_length=64, widget=forms.TextInput(_AS_TYPED)
    )


class PlaceForm(forms.Form):
    name = forms.CharField(label=_("Full name"), max_length=200)
    national_id = forms.CharField(
        label=_("DNI, NIE or other ID"),
        max_length=places.LONGEST_ID,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
    email = forms.CharField(
        label=_("E-mail"), max_length=254, required=False, widget=forms.EmailInput(_AS_TYPED)
    )
    group = forms.TypedChoiceField(
        label=_("Group"),
        choices=[("", _("By the ID's last digit")), (0, _("Group 0")), (1, _("Group 1"))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    born = forms.DateField(
        label=_("Date of birth"),
        help_text=_("Optional. The group with the youngest representative starts."),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


class AwardForm(forms.Form):
    amount = forms.IntegerField(
        label=_("Credits for each student"),
        min_value=1,
        max_value=awards.LARGEST_AWARD,
        initial=50,
    )
    reason = forms.CharField(label=_("What it is for"), max_length=200, required=False)
    # A second tap on the button sends the same key, and pays nothing.
    key = forms.SlugField(max_length=64, initial=secrets.token_urlsafe, widget=forms.HiddenInput)


class ClassAwardForm(AwardForm):
    group = forms.TypedChoiceField(
        label=_("For"),
        choices=[("", _("The whole class")), (0, _("Group 0")), (1, _("Group 1"))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    field_order = ["group"]


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        help_text=_("The course's code, or the one on your slip."),
        max_length=40,
        widget=forms.TextInput(
            {**_AS_TYPED, "autocapitalize": "characters", "class": "code-entry", "autofocus": True}
        ),
    )


class ClaimForm(forms.Form):
    identity = forms.CharField(
        label=_("Your DNI, NIE or e-mail"),
        help_text=_("As your teacher has it. No other student sees it."),
        max_length=254,
        widget=forms.TextInput({**_AS_TYPED, "autocomplete": "username"}),
    )


class NewcomerForm(ClaimForm):
    password = new_password(_("Choose a password"))


class SlipForm(forms.Form):
    password = new_password(_("Choose a password"))
