from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.courses.models import Course
from classroom.activities.forms import ActivityForm
from classroom.bank.content import Kind
from classroom.bank.forms import QuestionsField
from classroom.bank.queries import questions_of
from polls import guests
from polls.models import LONGEST_NICKNAME, Marking
from polls.rules.actions import LONGEST_CLOCK
from polls.services.planning import Plan

UNSCORED = [kind.value for kind in Kind if not kind.is_scored]


class MarkingForm(forms.Form):
    marking = forms.ChoiceField(
        label=_("The mark is for"),
        choices=Marking.choices,
        initial=Marking.TAKING_PART,
        widget=forms.RadioSelect,
    )


class PollForm(ActivityForm, MarkingForm):
    seconds = forms.IntegerField(
        label=_("Seconds for each question"),
        help_text=_("Leave it empty, and you close each question yourself."),
        min_value=5,
        max_value=LONGEST_CLOCK,
        required=False,
    )
    anonymous = forms.ChoiceField(
        label=_("Anonymous questions"),
        help_text=_("They count for no mark. You can also choose as you ask each one."),
        choices=[
            ("", pgettext_lazy("questions", "None")),
            ("unscored", _("Opinions and open answers")),
            ("all", pgettext_lazy("questions", "All")),
        ],
        required=False,
    )
    podium = forms.BooleanField(label=_("A podium for the quickest right answers"), required=False)
    race = forms.BooleanField(label=_("A race between groups 0 and 1"), required=False)
    guests = forms.BooleanField(
        label=_("Let guests in"),
        help_text=_("They give only a nickname, and earn no mark or credits."),
        required=False,
    )

    def __init__(self, course: Course, *args: Any, **more: Any) -> None:
        super().__init__(course, *args, **more)
        self.fields["questions"] = QuestionsField(course, required=False)
        self._bank = questions_of(course)
        if not guests.may_come_to(course):
            del self.fields["guests"]

    def start_from(self, plan: Plan) -> None:
        unscored = set(self._unscored(plan))
        known = {frozenset(plan.questions): "all", frozenset(unscored): "unscored", frozenset(): ""}
        self.initial = {
            **vars(plan),
            "seconds": plan.seconds or None,
            "anonymous": known.get(frozenset(plan.anonymous), "unscored"),
            **self.initial,
        }

    def plan(self) -> Plan:
        chosen = self.cleaned_data
        plan = replace(Plan(**chosen), seconds=chosen["seconds"] or 0)
        anonymous = {"all": plan.questions, "unscored": self._unscored(plan), "": ()}
        return replace(plan, anonymous=anonymous[chosen["anonymous"]])

    def _unscored(self, plan: Plan) -> list[int]:
        own = self._bank.filter(pk__in=plan.questions, kind__in=UNSCORED)
        return list(own.values_list("pk", flat=True))


class GuestForm(forms.Form):
    nickname = forms.CharField(
        label=_("Your nickname"),
        max_length=LONGEST_NICKNAME,
        widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
    )
