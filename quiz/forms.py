from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.courses.models import Course
from classroom.activities.forms import ActivityForm
from quiz import queries
from quiz.planning import Plan
from quiz.rules.state import LEAST_WRITING_SECONDS, MOST_TURNS_SET, MOST_WRITING_SECONDS, Options

ROTATIONS = (2, 4, 6)


class NewQuizForm(ActivityForm):
    topics = forms.TypedMultipleChoiceField(
        label=_("Topics on the wheel"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one topic.")},
    )
    only_new = forms.BooleanField(
        label=_("Leave out the terms played in earlier quizzes"), required=False
    )
    no_phones = forms.BooleanField(
        label=_("Play without phones"),
        help_text=_("You take the register, type the clue words and pick the hand that answers."),
        required=False,
    )
    no_guesses = forms.BooleanField(
        label=_("Play without silent guesses"),
        help_text=_("With them, everybody can type the term, for credits and never for marks."),
        required=False,
    )
    rotate_every = forms.TypedChoiceField(
        label=_("New representatives"), coerce=int, required=False
    )
    answer_cap = forms.IntegerField(
        label=_("Most right answers for one student"),
        help_text=_("Leave it empty for no limit."),
        min_value=1,
        max_value=MOST_TURNS_SET,
        required=False,
    )
    writing_seconds = forms.IntegerField(
        label=_("Seconds to write the clues"),
        help_text=_("Leave it empty for one minute."),
        min_value=LEAST_WRITING_SECONDS,
        max_value=MOST_WRITING_SECONDS,
        required=False,
    )

    def __init__(self, course: Course, *args: Any, **kwargs: Any) -> None:
        super().__init__(course, *args, **kwargs)
        sections: Any = self.fields["sections"]
        # A forgotten tick would mark every other section absent.
        sections.required = sections.queryset.count() > 1 and "rehearsal" not in self.data
        sections.help_text = _("Nobody else is invited, absent or marked.")
        sections.error_messages["required"] = _("Tick the sections that will be in the room.")
        if self.has_sections:
            hint = _(
                "Leave it empty to number it. Sections that play the same title share a column."
            )
            self.fields["title"].help_text = hint
        topics = queries.topics_with_terms(course)
        choice_fields: dict[str, Any] = self.fields
        choice_fields["topics"].choices = [(t.pk, f"{t.title} ({size})") for t, size in topics]
        choice_fields["topics"].initial = [topic.pk for topic, _size in topics]
        choice_fields["rotate_every"].choices = [(0, _("Only when I replace them"))] + [
            (n, ngettext("Every %(n)s turn", "Every %(n)s turns", n) % {"n": n}) for n in ROTATIONS
        ]

    def options(self) -> Options:
        chosen = self.cleaned_data
        return Options(
            phones=not chosen["no_phones"],
            rotate_every=chosen["rotate_every"] or 0,
            answer_cap=chosen["answer_cap"] or 0,
            writing_seconds=chosen["writing_seconds"],
            guesses=not chosen["no_guesses"],
        )

    def plan(self) -> Plan:
        return Plan(self.cleaned_data["topics"], self.cleaned_data["only_new"], self.options())


def initial_for(plan: Plan) -> dict[str, Any]:
    options = plan.options
    return {
        **({} if plan.topics is None else {"topics": plan.topics}),
        "only_new": plan.only_new,
        "no_phones": not options.phones,
        "no_guesses": not options.guesses,
        "rotate_every": options.rotate_every,
        "answer_cap": options.answer_cap or None,
        "writing_seconds": options.writing_seconds,
    }
