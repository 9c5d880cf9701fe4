from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course
from classroom.activities.forms import ActivityForm
from classroom.bank.forms import QuestionsField
from classroom.terms.filing import holds_anything
from classroom.terms.queries import position_of
from study.homework import models
from study.homework.services.planning import Plan


def _moment(label: Any, **options: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget, **options)


def _number(label: Any, least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, **options
    )


def in_a_week() -> datetime:
    day = timezone.localdate() + timedelta(weeks=1)
    return timezone.make_aware(datetime.combine(day, time(23, 59)))


class DatesForm(forms.Form):
    due = _moment(_("Due"))
    closes = _moment(
        _("Late work is taken until"), required=False, help_text=_("Leave it empty to take none.")
    )


class HomeworkForm(ActivityForm, DatesForm):
    sort = forms.ChoiceField(
        label=_("What students do"),
        choices=[
            ("questions", _("Answer the questions that I choose")),
            ("draw", _("Answer questions drawn from some topics, different for each")),
            ("goal", _("Practise until they get some terms right")),
        ],
        widget=forms.RadioSelect,
    )
    draw = _number(_("Questions for each student"), 1, models.MOST_QUESTIONS)
    goal = _number(
        _("Terms to get right"),
        1,
        models.LARGEST_GOAL,
        help_text=_("These topics are opened for practice when the homework opens."),
    )
    opens = _moment(_("Opens"), required=False, help_text=_("Leave it empty to open it at once."))
    late_penalty = _number(_("Per cent of the mark that late work loses"), 0, 100)
    attempts_allowed = _number(
        _("Attempts"), 1, models.MOST_ATTEMPTS, help_text=_("The best counts.")
    )
    minutes = _number(
        _("Minutes for an attempt"),
        1,
        models.MOST_MINUTES,
        help_text=_("Leave it empty for no limit. A student's extra time is added."),
    )
    showing = forms.ChoiceField(
        label=_("Students see the answers"),
        choices=models.Showing.choices,
        widget=forms.RadioSelect,
    )

    def __init__(self, course: Course, *args: Any, **more: Any) -> None:
        super().__init__(course, *args, **more)
        topics = sorted(course.topics.filter(holds_anything()), key=position_of)
        self.fields["questions"] = QuestionsField(course, required=False)
        self.fields["topics"] = forms.TypedMultipleChoiceField(
            label=_("Topics"),
            choices=[(topic.pk, topic.title) for topic in topics],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def start_from(self, plan: Plan) -> None:
        sort = "goal" if plan.goal else "draw" if plan.draw else "questions"
        numbers = {
            "draw": plan.draw or 10,
            "goal": plan.goal or 10,
            "minutes": plan.minutes or None,
        }
        self.initial = {**vars(plan), **numbers, "sort": sort, **self.initial}

    def plan(self) -> Plan:
        """What belongs to another sort is left out, and what is empty takes its default."""
        apart = {"questions", "draw", "goal"} - {self.cleaned_data["sort"]} | {"sort", "planned_on"}
        chosen = self.cleaned_data.items()
        return Plan(**{name: value for name, value in chosen if value and name not in apart})


class ExtensionForm(forms.Form):
    until = _moment(_("Their own due date"), required=False)
    more_attempts = _number(_("Further attempts"), 0, models.MOST_ATTEMPTS)
