from django import forms
from django.utils.translation import gettext_lazy as _

from take6.teams.models import LARGEST_TEAM


class SizesForm(forms.Form):
    smallest = forms.IntegerField(
        label=_("At least"), initial=4, min_value=1, max_value=LARGEST_TEAM
    )
    largest = forms.IntegerField(label=_("At most"), initial=5, min_value=1, max_value=LARGEST_TEAM)
