from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.courses.models import Course
from quiz import queries
from quiz.rules.state import MOST_TURNS_SET, Options

ROTATIONS = (2, 4, 6)


class NewQuizForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=120, required=False)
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

    def __init__(self, course: Course, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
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
            not chosen["no_phones"], chosen["rotate_every"] or 0, chosen["answer_cap"] or 0
        )
