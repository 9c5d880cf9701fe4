from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from classroom.activities.models import LONGEST_REASON
from classroom.marking import TOP_MARK
from quiz.marks.formula import MOST_WORDS
from quiz.marks.queries import by_name
from quiz.marks.results import PlayedTurn, Results, Student
from quiz.rules.state import GROUPS

_GUESSERS_OWN = "own"


def _reason() -> forms.CharField:
    return forms.CharField(label=pgettext_lazy("correction", "Reason"), max_length=LONGEST_REASON)


class ReopenForm(forms.Form):
    reason = _reason()


class TurnForm(forms.Form):
    guesser = forms.TypedChoiceField(
        label=gettext_lazy("Guesser"), coerce=int, empty_value=None, required=False
    )
    guesser_group = forms.ChoiceField(
        label=gettext_lazy("Group that wins the points"), required=False
    )
    words_heard = forms.IntegerField(
        label=gettext_lazy("Words heard"), min_value=0, max_value=MOST_WORDS
    )
    first_asker = forms.TypedChoiceField(label=gettext_lazy("First representative"), coerce=int)
    second_asker = forms.TypedChoiceField(label=gettext_lazy("Second representative"), coerce=int)
    void = forms.BooleanField(
        label=gettext_lazy("Void this turn: nobody scores in it"), required=False
    )
    reason = _reason()
    # An undone turn leaves its number to the next one played.
    term = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, turn: PlayedTurn, results: Results) -> None:
        has_moved = turn.guesser is not None and turn.guesser.group != turn.guesser_group
        initial = {
            "first_asker": turn.askers[0].number,
            "second_asker": turn.askers[1].number,
            "guesser": turn.guesser.number if turn.guesser else None,
            "guesser_group": turn.guesser_group if has_moved else _GUESSERS_OWN,
            "words_heard": turn.words_heard,
            "void": turn.void,
            "term": turn.term,
        }
        super().__init__(data, initial=initial)
        present = [line.student for line in results.lines if line.student.present]
        listed = {*present, *turn.askers, *filter(None, [turn.guesser])}
        self._groups = {student.number: student.group for student in listed}
        students = _choices(listed)
        fields: dict[str, Any] = self.fields
        fields["first_asker"].choices = fields["second_asker"].choices = students
        fields["guesser"].choices = [("", _("Nobody")), *students]
        fields["guesser_group"].choices = [
            (_GUESSERS_OWN, _("The guesser's group")),
            *((group, _("Group %(group)s") % {"group": group}) for group in GROUPS),
        ]

    def clean(self) -> None:
        if self.cleaned_data.pop("term", "").split() not in ([], self.initial["term"].split()):
            why = _("That turn was undone, and another has its number. Open it from the list.")
            raise forms.ValidationError(why)

    def clean_guesser_group(self) -> int | None:
        if (chosen := self.cleaned_data["guesser_group"]) == _GUESSERS_OWN:
            return self._groups.get(self.cleaned_data.get("guesser", -1))
        return int(chosen) if chosen else None


def _choices(students: set[Student]) -> list[tuple[int, str]]:
    return [
        (student.number, " · ".join(filter(None, [student.name, student.national_id])))
        for student in sorted(students, key=by_name)
    ]


class OverrideForm(forms.Form):
    mark = forms.DecimalField(
        label=pgettext_lazy("grade", "Mark"),
        help_text=gettext_lazy("From 0 to 10. Leave it empty to use the computed mark."),
        min_value=0,
        max_value=TOP_MARK,
        decimal_places=2,
        required=False,
        localize=True,
        widget=forms.TextInput({"inputmode": "decimal", "size": 5, "autocomplete": "off"}),
    )
    reason = _reason()
    reason.help_text = gettext_lazy("The student sees it beside the mark.")


class AttendanceForm(forms.Form):
    """Drawn by its page, a row for each student. Only what the teacher changed there is saved."""

    def __init__(self, data: Any, *, students: Sequence[Student]) -> None:
        super().__init__(data)
        self._numbers = {str(student.number): student.number for student in students}

    def _known(self, texts: Sequence[str]) -> set[int]:
        return {self._numbers[text] for text in texts if text in self._numbers}

    def clean(self) -> dict[str, Any]:
        data: Any = self.data
        ticked = self._known(data.getlist("present"))
        was = self._known(data.get("was_present", "").split(","))
        if "everyone" in data:
            ticked, was = set(self._numbers.values()), set()
        groups = {
            number: int(data[f"group{number}"])
            for number in self._numbers.values()
            if data.get(f"group{number}") in ("0", "1")
        }
        return {"present": ticked - was, "absent": was - ticked, "groups": groups}
