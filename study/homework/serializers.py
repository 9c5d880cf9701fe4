from typing import Any

from rest_framework import serializers

from classroom.activities.serializers import ActivityStart
from classroom.bank.content import limits
from study.homework import models
from study.homework.results import Stage


def _up_to(most: int, least: int = 0, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(default=least, min_value=least, max_value=most, **options)


def _ids(most: int, **options: Any) -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=2**62)
    return serializers.ListField(child=child, default=list, max_length=most, **options)


class HomeworkDatesSerializer(serializers.Serializer):
    due = serializers.DateTimeField(help_text="With no offset, it is in the site's time zone.")
    closes = serializers.DateTimeField(
        allow_null=True, default=None, help_text="Until then, late work is taken."
    )


class HomeworkStartSerializer(ActivityStart, HomeworkDatesSerializer):
    planned_on = None  # type: ignore[assignment]
    questions = _ids(models.MOST_QUESTIONS, help_text="Or else `topics`, with `draw` or `goal`.")
    topics = _ids(models.LARGEST_POOL)
    draw = _up_to(models.MOST_QUESTIONS, help_text="So many questions for each student.")
    goal = _up_to(models.LARGEST_GOAL, help_text="So many terms to get right in practice.")
    opens = serializers.DateTimeField(allow_null=True, default=None)
    attempts = _up_to(models.MOST_ATTEMPTS, least=1, source="attempts_allowed")
    minutes = _up_to(models.MOST_MINUTES, help_text="For an attempt. 0 is no limit.")
    late_penalty = _up_to(100, help_text="Per cent of the mark.")
    showing = serializers.ChoiceField(models.Showing.choices, default=models.Showing.CLOSED)
    makes_up = serializers.IntegerField(
        allow_null=True,
        default=None,
        min_value=1,
        max_value=2**62,
        help_text="A column of the gradebook. It is then for those who missed that.",
    )


class HomeworkSerializer(serializers.ModelSerializer):
    title = serializers.CharField()
    state = serializers.CharField(source="activity.state")
    sections: Any = serializers.SlugRelatedField(
        source="activity.sections", slug_field="name", many=True, read_only=True
    )
    attempts = serializers.IntegerField(source="attempts_allowed")

    class Meta:
        model = models.Homework
        fields = [
            *("id", "activity", "title", "state", "sections", "draw", "goal", "opens", "due"),
            *("closes", "attempts", "minutes", "late_penalty", "showing"),
        ]


class HomeworkSheetSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    now = serializers.IntegerField(help_text="The server's time, in milliseconds since 1970.")
    ends = serializers.IntegerField()
    has_ended = serializers.BooleanField()
    late = serializers.BooleanField()
    mark = serializers.FloatField(allow_null=True, help_text="Null until it may be shown.")
    questions = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each has `id`, `kind`, `text` and any `choices`; its `reply` once it is "
        "answered; and its `key` and `score` once they may be shown.",
    )


class HomeworkAnswerSerializer(serializers.Serializer):
    text = serializers.CharField(default="", allow_blank=True, max_length=limits.LONGEST_OPEN)
    picks = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=limits.MOST_CHOICES,
        help_text="Places among its `choices`, from 0.",
    )
    given_at = serializers.DateTimeField(
        allow_null=True, default=None, help_text="One that was given later is not replaced."
    )


class HomeworkLineSerializer(serializers.Serializer):
    place = serializers.IntegerField(source="place.pk")
    name = serializers.CharField(source="place.name")
    stage = serializers.ChoiceField(Stage.choices)
    answered = serializers.IntegerField(help_text="In their best attempt, as are the next two.")
    score = serializers.FloatField()
    mark = serializers.FloatField(allow_null=True)
    due = serializers.DateTimeField(source="allowed.due")


class HomeworkQuestionSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="item.number")
    text = serializers.CharField()
    void = serializers.BooleanField(source="item.void")
    percent = serializers.IntegerField(allow_null=True, help_text="Its mean score.")
    close = serializers.ListField(child=serializers.ListField(), help_text="[text, times]")


class HomeworkResultsSerializer(serializers.Serializer):
    students = HomeworkLineSerializer(source="lines", many=True)
    questions = HomeworkQuestionSerializer(source="worst_first", many=True)


class HomeworkExtensionSerializer(serializers.Serializer):
    until = serializers.DateTimeField(allow_null=True, default=None)
    more_attempts = _up_to(models.MOST_ATTEMPTS)


class HomeworkSettleSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=limits.LONGEST_TYPED)
    right = serializers.BooleanField()


class HomeworkVoidSerializer(serializers.Serializer):
    void = serializers.BooleanField()
