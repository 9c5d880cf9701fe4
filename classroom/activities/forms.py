from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest
from accounts.courses.models import Course, Section
from accounts.courses.reach import reach_of, sections_within
from accounts.models import User
from classroom.activities.models import LONGEST_TITLE, Activity
from classroom.activities.queries import visible_to


class ActivityForm(forms.Form):
    """What every kind asks. `activities/fields.html` draws the sections, if the course has any."""

    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE, required=False)
    sections = forms.ModelMultipleChoiceField(
        Section.objects.none(),
        label=_("For these sections"),
        help_text=_("Nobody else is invited, absent or marked. With none ticked, it is for all."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    planned_on = forms.DateField(
        label=_("Planned for"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), required=False
    )

    def __init__(self, course: Course, *args: Any, user: User | None = None, **more: Any) -> None:
        super().__init__(*args, **more)
        own = sections_within(reach_of(user, course), course) if user else course.sections.all()
        field: Any = self.fields["sections"]
        field.queryset = own
        self.has_sections, self._course = own.exists(), course

    def clean_sections(self) -> list[Section]:
        """All of them mean the whole course, which takes in those who are in none."""
        chosen = list(self.cleaned_data["sections"])
        return [] if 1 < len(chosen) == self._course.sections.count() else chosen


def initial_of(draft: Activity) -> dict[str, Any]:
    return {"title": draft.title, "sections": draft.section_ids, "planned_on": draft.planned_on}


class Repeat(NamedTuple):
    activity: Activity
    # Its title, so that they share a column, and the section that is to have it next.
    initial: dict[str, Any]


def to_repeat(request: SignedInRequest, course: Course) -> Repeat | None:
    """What the list's `?again=…&section=…` asks for."""
    asked = request.GET.get("again", "")[:15]
    own = visible_to(request.user, course)
    if not (activity := own.filter(pk=asked).first() if asked.isdecimal() else None):
        return None
    return Repeat(activity, {"title": activity.title, "sections": request.GET.getlist("section")})
