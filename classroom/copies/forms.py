from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.courses.forms import NameForm
from accounts.courses.services.courses import LONGEST_NAME
from classroom.copies.luggage import EXTENSION
from classroom.copies.services import MOST_WEEKS


def _weeks(initial: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Move its dates by this many weeks"),
        help_text=_("52 gives the same weekdays next year."),
        initial=initial,
        min_value=-MOST_WEEKS,
        max_value=MOST_WEEKS,
    )


class CopyForm(NameForm):
    weeks = _weeks(52)


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("The course's file"), widget=forms.FileInput({"accept": f".{EXTENSION}"})
    )
    name = forms.CharField(
        label=_("Name of the course"),
        help_text=_("Leave it empty to keep the one that it had."),
        max_length=LONGEST_NAME,
        required=False,
    )
    weeks = _weeks(0)
