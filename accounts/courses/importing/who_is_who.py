"""The preview's questions about the lines in doubt."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.courses.importing.plans import Answers, Doubt, Plan
from accounts.forms import showing_refusal

NEW = "new"
# More than this comes of a wrong column, not of corrections.
MOST_ASKED = 200


class WhoIsWhoForm(forms.Form):
    def __init__(self, plan: Plan[Any], sent: QueryDict | None) -> None:
        super().__init__(sent)
        self.plan = plan
        self.is_too_long = len(plan.questions) > MOST_ASKED
        self.doubts = sorted(plan.doubts, key=lambda doubt: doubt.presumed_new)[:MOST_ASKED]
        for doubt in self.doubts:
            values = [*(str(each.known.pk) for each in doubt.candidates), NEW]
            self.fields[_field(doubt)] = forms.ChoiceField(
                choices=[(value, value) for value in values],
                required=False,
                initial=NEW if doubt.presumed_new else None,
                error_messages={"invalid_choice": _("The roster has changed. Choose again.")},
            )

    @property
    def asked(self) -> list[tuple[Doubt[Any], forms.BoundField]]:
        return [(doubt, self[_field(doubt)]) for doubt in self.doubts]

    @property
    def answers(self) -> Answers:
        given = {doubt.number: self.cleaned_data.get(_field(doubt)) for doubt in self.doubts}
        return {line: None if pk == NEW else int(pk) for line, pk in given.items() if pk}

    def clean(self) -> None:
        with showing_refusal(self):
            self.plan.settled(self.answers)


def _field(doubt: Doubt[Any]) -> str:
    return f"line_{doubt.number}"
