from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classroom.activities.kinds import Elsewhere, kind_of, marked_kinds
from classroom.activities.models import LONGEST_REASON, LONGEST_TITLE, Column, Policy
from classroom.gradebook import typed
from classroom.gradebook.book import Row
from classroom.gradebook.models import HEAVIEST, MOST_DROPPED, Standing, Weighting
from classroom.marking import TOP_MARK
from refusals import Malformed
from refusals.wording import explain

# What the button that takes a ruling away sends.
AS_PLAYED = "as_played"


def _reason() -> forms.CharField:
    return forms.CharField(
        label=pgettext_lazy("correction", "Reason"),
        help_text=_("The student sees it beside the mark."),
        max_length=LONGEST_REASON,
        required=False,
    )


class PolicyForm(forms.Form):
    policy = forms.TypedChoiceField(label=_("Course mark"), choices=Policy, coerce=Policy)


class WeightingForm(forms.Form):
    weight = forms.IntegerField(label=_("Weight"), min_value=0, max_value=HEAVIEST)
    policy = forms.TypedChoiceField(label=_("How they add up"), choices=Policy, coerce=Policy)
    drop = forms.IntegerField(label=_("Worst marks dropped"), min_value=0, max_value=MOST_DROPPED)

    def __init__(self, data: Any, *, weighting: Weighting) -> None:
        initial = {name: getattr(weighting, name) for name in self.base_fields}
        super().__init__(data, initial=initial, prefix=weighting.kind)
        self.kind = kind_of(weighting.kind)


class ColumnForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE)
    kind = forms.ChoiceField(
        label=_("It counts among"),
        choices=lambda: [(kind.key, kind.title) for kind in marked_kinds()],
        initial=Elsewhere.key,
    )

    def __init__(self, data: Any, *, column: Column | None = None) -> None:
        super().__init__(
            data, initial={"title": column.title, "kind": column.kind} if column else {}
        )
        if column and not column.by_hand:
            del self.fields["kind"]


class CellForm(forms.Form):
    """The button that was pressed gives the `standing`."""

    mark = forms.CharField(
        label=pgettext_lazy("grade", "Mark"),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal", "size": 5, "autocomplete": "off"}),
    )
    reason = _reason()
    standing = forms.ChoiceField(choices=[*Standing.choices, (AS_PLAYED, "")])

    def given(self) -> typed.Given | None:
        standing = self.cleaned_data["standing"]
        if standing == Standing.MARK:
            return typed.read_mark(self.cleaned_data["mark"]) or typed.Given(Standing.MARK)
        return None if standing == AS_PLAYED else typed.Given(Standing(standing))


class PasteForm(forms.Form):
    pasted = forms.CharField(
        label=_("Marks copied from a spreadsheet"),
        help_text=_(
            "A line for each student: their ID, e-mail or name, then the mark. "
            "Or the marks alone, in the order of the list below."
        ),
        max_length=typed.LONGEST_PASTE,
        strip=False,
        widget=forms.Textarea({"rows": 5}),
    )
    out_of = forms.DecimalField(
        label=_("They are out of"),
        min_value=Decimal(1),
        max_value=Decimal(1000),
        decimal_places=2,
        initial=TOP_MARK,
    )


class Box(NamedTuple):
    row: Row
    text: str
    was: str
    error: str


class MarksForm(forms.Form):
    """Drawn by its page, a box for each student. Only what the teacher changed there is saved."""

    reason = _reason()

    def __init__(self, data: Any, *, column: Column, rows: Sequence[Row]) -> None:
        super().__init__(data)
        self._rows, self._errors_of = rows, dict[int, str]()
        now = {row.place.pk: typed.as_typed(row.cell(column)) for row in rows}
        self._was = {pk: self.data.get(f"was{pk}", text) for pk, text in now.items()}
        self._texts = {pk: self.data.get(f"mark{pk}", was) for pk, was in self._was.items()}

    def fill(self, given: dict[int, typed.Given]) -> None:
        self._texts |= {pk: typed.as_typed(each) for pk, each in given.items()}

    def clean(self) -> None:
        cells = self.cleaned_data["cells"] = {}
        for pk, text in self._texts.items():
            if text.strip() != self._was[pk]:
                try:
                    cells[pk] = typed.read_mark(text)
                except Malformed as refusal:
                    self._errors_of[pk] = explain(refusal)
        if self._errors_of:
            raise forms.ValidationError(
                _("Nothing was saved. Correct the marks pointed out below.")
            )

    def boxes(self) -> list[Box]:
        return [
            Box(row, self._texts[pk], self._was[pk], self._errors_of.get(pk, ""))
            for row in self._rows
            for pk in [row.place.pk]
        ]
