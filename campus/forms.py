from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.courses.models import LONGEST_SECTION, Course
from accounts.models import User
from campus import connections
from campus.models import Sends
from campus.roster.groups import Listed
from classroom.activities.queries import visible_to


class ConnectForm(forms.Form):
    course = forms.ModelChoiceField(
        Course.objects.none(),
        label=gettext_lazy("Which course is it in Recreo?"),
        required=False,
        blank=True,
        widget=forms.RadioSelect,
    )

    def __init__(self, *arguments: Any, teacher: User) -> None:
        super().__init__(*arguments)
        self.initial = {"course": ""}
        field: Any = self.fields["course"]
        field.empty_label, field.queryset = _("A new course"), connections.connectable(teacher)


class LinkForm(forms.Form):
    activity = forms.TypedChoiceField(
        label=gettext_lazy("Where should the link lead?"),
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, *arguments: Any, teacher: User, course: Course) -> None:
        super().__init__(*arguments)
        self.initial = {"activity": ""}
        # One for each column: a student is taken to their own section's.
        activities = visible_to(teacher, course).filter(is_make_up=False).order_by("-pk")
        self.titles = {a.pk: a.title for a in {a.column_id: a for a in activities}.values()}
        field: Any = self.fields["activity"]
        field.choices = [("", _("The whole course")), *self.titles.items()]


class SendsForm(forms.Form):
    sends = forms.ChoiceField(
        label=gettext_lazy("What is sent"), choices=Sends.choices, widget=forms.RadioSelect
    )


class GroupsForm(forms.Form):
    def __init__(self, *arguments: Any, groups: list[Listed]) -> None:
        super().__init__(*arguments)
        self.groups = groups
        for group, students in groups:
            self.fields[f"group_{group.pk}"] = forms.CharField(
                label=group.name or _("Group no. %(key)s") % {"key": group.key},
                help_text=", ".join(students[:3]) + (" …" if students[3:] else ""),
                initial=group.section.name if group.section else "",
                max_length=LONGEST_SECTION,
                required=False,
            )

    @property
    def names(self) -> dict[int, str]:
        """A group that has appeared since the page was drawn stays unsettled."""
        fields = {group.pk: f"group_{group.pk}" for group, _students in self.groups}
        return {pk: self.cleaned_data[name] for pk, name in fields.items() if name in self.data}
