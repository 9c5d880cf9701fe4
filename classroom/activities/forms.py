from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Section
from accounts.courses.reach import reach_of, sections_within
from accounts.models import User
from classroom.activities.models import LONGEST_TITLE, Activity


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
        self.has_sections = own.exists()


def initial_of(draft: Activity) -> dict[str, Any]:
    return {"title": draft.title, "sections": draft.section_ids, "planned_on": draft.planned_on}
