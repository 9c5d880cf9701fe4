"""The field in which a teacher picks an activity's questions."""

from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from classroom.bank import queries
from classroom.bank.content import Kind


class QuestionPicker(forms.CheckboxSelectMultiple):
    template_name = "bank/picker.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        groups = context["widget"]["optgroups"]
        context["topics"] = [
            (title, options, len(groups) == 1 or any(each["selected"] for each in options))
            for title, options, _index in groups
        ]
        return context


class QuestionsField(forms.TypedMultipleChoiceField):
    """Gives ids, in the bank's order. Make it in a form's `__init__`, where the course is known."""

    widget = QuestionPicker
    default_error_messages = {"required": _("Tick some questions first.")}

    def __init__(self, course: Course, *, scored_only: bool = False, **options: Any) -> None:
        every = queries.by_topic(queries.questions_of(course).defer("stored"))
        offered = [each for each in every if not scored_only or Kind(each.kind).is_scored]
        choices: Any = [
            (topic.title, [(question.pk, question) for question in filed])
            for topic, filed in groupby(offered, key=lambda question: question.topic)
        ]
        super().__init__(choices=choices, coerce=int, **{"label": _("Questions"), **options})
        self._offered = {str(question.pk) for question in offered}

    def valid_value(self, value: Any) -> bool:
        # Django's would go through the whole bank for each one that is ticked.
        return value in self._offered
