from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from tables.models import Visibility
from tables.queries import courses_open_to


class AudienceForm(forms.Form):
    who = forms.ChoiceField(label=_("Who can join"), required=False)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._courses = {str(course.pk): course for course in courses_open_to(user)}
        self.fields["who"].choices = [  # type: ignore[attr-defined]
            (Visibility.PUBLIC, Visibility.PUBLIC.label),
            (Visibility.LINK, Visibility.LINK.label),
            *((key, _("Only %s") % course.name) for key, course in self._courses.items()),
        ]

    def chosen(self) -> dict[str, Any]:
        """Arguments for `open_table`."""
        who = self.cleaned_data["who"] or Visibility.PUBLIC
        return {"course": self._courses[who]} if who in self._courses else {"visibility": who}
