import secrets
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import switches
from accounts.courses.models import LONGEST_SECTION, Course, Post, Section
from accounts.courses.services import awards, courses, places
from accounts.forms import SwitchesField, new_password

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


def numbers_in(sent: QueryDict, name: str) -> list[int]:
    texts = sent.getlist(name)
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 18]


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


class SectionForm(forms.Form):
    name = forms.CharField(label=_("Name of a new section"), max_length=LONGEST_SECTION)


def _section_field(sections: Sequence[Section], label: Any, none: Any) -> forms.Field:
    """`none` words the choice of no section, if there is such a choice."""
    by_key = {str(section.pk): section for section in sections}
    return forms.TypedChoiceField(
        label=label,
        choices=[*([("", none)] if none else []), *by_key.items()],
        coerce=by_key.__getitem__,
        empty_value=None,
        required=not none,
    )


class PostForm(forms.Form):
    username = forms.CharField(
        label=_("Their username"), max_length=64, widget=forms.TextInput(_AS_TYPED)
    )
    role = forms.ChoiceField(
        label=_("Role"),
        choices=Post.Role.choices,
        initial=Post.Role.ASSISTANT,
        widget=forms.RadioSelect,
    )

    def __init__(self, *arguments: Any, sections: Sequence[Section], post: Post | None) -> None:
        super().__init__(*arguments)
        by_key = {str(section.pk): section for section in sections}
        if sections:
            self.fields["sections"] = forms.TypedMultipleChoiceField(
                label=_("Sections"),
                help_text=_("With none ticked, an assistant has the whole course."),
                choices=list(by_key.items()),
                coerce=by_key.__getitem__,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        else:
            self._fix("role", Post.Role.ASSISTANT)
        if post:
            self._fix("username", post.user.username)
            self.initial.setdefault("role", post.role)
            self.initial["sections"] = [section.pk for section in post.sections.all()]

    def _fix(self, name: str, value: str) -> None:
        self.fields[name].disabled, self.fields[name].widget = True, forms.HiddenInput()
        self.initial[name] = value


class MoveForm(forms.Form):
    def __init__(self, *arguments: Any, sections: Sequence[Section], or_none: bool) -> None:
        super().__init__(*arguments)
        none = _("No section") if or_none else None
        self.fields["section"] = _section_field(sections, _("Move those ticked to"), none)
        self.initial["section"] = sections[0].pk if sections else None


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
    extra_time = forms.DecimalField(
        label=_("Extra time"),
        help_text=_(
            "It multiplies every clock that is this student's alone: 1.5 gives half as much "
            "again. Only their teachers see it."
        ),
        min_value=1,
        max_value=places.MOST_EXTRA_TIME,
        decimal_places=2,
        initial=1,
        required=False,
    )

    def __init__(
        self, *arguments: Any, sections: Sequence[Section] = (), or_none: bool = True, **more: Any
    ) -> None:
        super().__init__(*arguments, **more)
        if sections or not or_none:
            none = _("No section") if or_none else None
            self.fields["section"] = _section_field(sections, _("Section"), none)
            self.order_fields(["name", "national_id", "email", "section"])

    def clean_extra_time(self) -> Any:
        return self.cleaned_data["extra_time"] or 1

    def clean(self) -> None:
        # A script that does not know these fields must not empty them.
        for name in {"section", "extra_time"} - self.data.keys():
            self.cleaned_data.pop(name, None)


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

    def __init__(self, *arguments: Any, sections: Sequence[Section] = (), **more: Any) -> None:
        super().__init__(*arguments, **more)
        if sections:
            self.fields["section"] = _section_field(sections, _("Section"), _("All sections"))
            self.order_fields(["section", "group"])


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


class SwitchesForm(forms.Form):
    off = SwitchesField(
        help_text=_(
            "It goes from every page for this course's students, until the course is archived. "
            "Their open stakes go back."
        )
    )

    def __init__(self, *arguments: Any, course: Course) -> None:
        super().__init__(*arguments)
        self.initial = {"off": course.switched_off}
        field, gone = cast(Any, self.fields["off"]), switches.off_on_the_site()
        field.choices = [(key, label) for key, label in switches.choices() if key not in gone]
