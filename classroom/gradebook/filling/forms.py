from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from classroom.gradebook.filling import columns
from classroom.gradebook.filling.layout import Layout
from classroom.gradebook.filling.several import NEW, WHO, Batch
from documents.tabular import Choice
from documents.tabular.columns import column_letter
from documents.writing.patching.original import Original


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Your gradebook, or Moodle's grading worksheet"),
        help_text=gettext_lazy("XLSX, XLSM, ODS or CSV. You see a preview first."),
    )


class LayoutForm(forms.Form):
    """Shows a layout, and reads back the teacher's changes to it."""

    def __init__(self, original: Original, layout: Layout, roles: Sequence[str]) -> None:
        shown = Choice({role: layout.chosen.get(role) for role in roles}, layout.sheet.name)
        initial = {"sheet": shown.sheet, **shown.columns}
        super().__init__(initial={**initial, "seen": signature(shown), "seen_sheet": shown.sheet})
        self.fields["seen"] = forms.CharField(widget=forms.HiddenInput)
        self.fields["seen_sheet"] = forms.CharField(widget=forms.HiddenInput)
        names = [(sheet.name, sheet.name) for sheet in original.sheets]
        self.fields["sheet"] = forms.ChoiceField(
            label=pgettext("workbook", "Sheet"),
            choices=names,
            widget=forms.Select if len(names) > 1 else forms.HiddenInput,
        )
        present = [(column, layout.label(column)) for column in range(layout.width)]
        new = _("%(letter)s (a new column)") % {"letter": column_letter(layout.width)}
        for field in (each for each in columns.CHOOSABLE if each.key in roles):
            may_be_new = field in columns.TARGETS and not layout.is_moodle
            self.fields[field.key] = forms.ChoiceField(
                label=str(field.label),
                choices=[("", "—"), *present, *([(layout.width, new)] if may_be_new else [])],
                required=False,
            )

    def finding(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field not in self.filling()]

    def filling(self) -> list[forms.BoundField]:
        return [self[target.key] for target in columns.TARGETS if target.key in self.fields]


class SeveralForm(LayoutForm):
    """As for one, with a column for each of several marks."""

    def __init__(self, original: Original, batch: Batch) -> None:
        layout = batch.students
        super().__init__(original, layout, WHO)
        there = [(column, layout.label(column)) for column in range(layout.width)]
        # A number past the last column asks for a new one.
        choices = [*there, (layout.width, _("A new column"))]
        into = {
            role: min(each.chosen.get("mark", NEW), layout.width) for role, each in batch.by_role
        }
        for role, each in batch.by_role:
            self.fields[role] = forms.ChoiceField(label=each.title, choices=choices)
        shown = Choice({**{role: layout.chosen.get(role) for role in WHO}, **into})
        self.initial = {**self.initial, **into, "seen": signature(shown)}
        self._into = list(into)

    def filling(self) -> list[forms.BoundField]:
        return [self[role] for role in self._into]


def chosen_in(data: Any, roles: Sequence[str]) -> Choice:
    """Another sheet has other columns, so they are guessed afresh."""
    sheet = data.get("sheet", "")
    if sheet != data.get("seen_sheet", ""):
        return Choice(sheet=sheet)
    texts = {role: data.get(role, "")[:4] for role in roles}
    return Choice({role: int(n) if n.isdecimal() else None for role, n in texts.items()}, sheet)


def signature(choice: Choice) -> str:
    return ",".join(f"{role}={column}" for role, column in choice.columns.items()) or "-"
