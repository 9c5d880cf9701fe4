from decimal import Decimal
from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, Serializer

from accounts.courses.roster_file import MAX_STUDENTS
from quiz.marks.formula import MOST_WORDS, TOP_MARK
from quiz.marks.models import LONGEST_REASON, Policy


def _figure(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(4, 2, coerce_to_string=False, allow_null=True, **options)


def _numbers() -> serializers.ListField:
    return serializers.ListField(child=IntegerField(), default=list, max_length=MAX_STUDENTS)


class MarksAward(Serializer):
    turn = IntegerField(source="turn.number")
    term = CharField(source="turn.term")
    points = IntegerField()
    guessed = BooleanField(help_text="False for a representative's points.")


class MarksLine(Serializer):
    number = IntegerField(source="student.number", help_text="The participant's, in this quiz.")
    name = CharField(source="student.name")
    group = IntegerField(source="student.group", allow_null=True)
    present = BooleanField(source="student.present")
    awards = MarksAward(many=True)
    points = IntegerField(allow_null=True)
    weighted = _figure()
    computed = _figure(help_text="The formula's mark.")
    mark = _figure(help_text="The teacher's, if they set one. Null for an absence.")
    override_reason = CharField(source="student.override_reason", allow_blank=True)


class MarksGroup(Serializer):
    group = IntegerField()
    present = IntegerField()
    asked = IntegerField()
    points = IntegerField()
    weighted = _figure()


class MarksTurn(Serializer):
    number = IntegerField()
    term = CharField()
    topic = CharField()
    clues = serializers.ListField(child=CharField())
    askers = serializers.ListField(child=IntegerField(), source="outcome.askers")
    guesser = IntegerField(source="guesser.number", allow_null=True)
    guesser_group = IntegerField(allow_null=True)
    words_heard = IntegerField()
    void = BooleanField()


class MarksOfQuiz(Serializer):
    final = BooleanField()
    groups = MarksGroup(many=True)
    students = MarksLine(many=True)
    turns = MarksTurn(many=True)


class MarksCorrected(MarksOfQuiz):
    changed = BooleanField(help_text="False if that is how things already were.")


class MarksReason(Serializer):
    reason = CharField(max_length=LONGEST_REASON)


class MarksAmendment(MarksReason):
    askers = serializers.ListField(child=IntegerField(), min_length=2, max_length=2)
    guesser = IntegerField(allow_null=True)
    words_heard = IntegerField(min_value=0, max_value=MOST_WORDS)
    void = BooleanField(default=False)
    guesser_group = IntegerField(
        min_value=0,
        max_value=1,
        required=False,
        allow_null=True,
        help_text="Who wins the group's points. Left out, they move only with a new guesser.",
    )


class MarksOverride(MarksReason):
    mark = _figure(
        min_value=Decimal(0),
        max_value=Decimal(TOP_MARK),
        help_text="Null gives the computed mark back.",
    )


class MarksAttendance(Serializer):
    present = _numbers()
    absent = _numbers()
    to_group_0 = _numbers()
    to_group_1 = _numbers()


class MarksPolicy(Serializer):
    policy = serializers.ChoiceField(Policy.choices)


class MarksEntry(Serializer):
    quiz = IntegerField(source="quiz.pk")
    mark = _figure()


class MarksRow(Serializer):
    place = IntegerField(source="place.pk")
    name = CharField(source="place.name")
    quizzes = MarksEntry(many=True, source="entries")
    mark = _figure()


class MarksGradebook(MarksPolicy):
    students = MarksRow(many=True, source="rows")


class MarksGain(MarksAward):
    turn = IntegerField()
    term = CharField()


class MarksOwnLine(MarksLine):
    awards = MarksGain(many=True, source="gains")


class MarksOwnQuiz(Serializer):
    quiz = IntegerField()
    title = CharField()
    final = BooleanField()
    result = MarksOwnLine()


class MarksOwn(MarksPolicy):
    mark = _figure(help_text="For the course, from its closed quizzes.")
    quizzes = MarksOwnQuiz(many=True)


class MarksTemplate(Serializer):
    file = serializers.FileField()
    sheet = CharField(required=False)
    encoding = CharField(required=False, max_length=40, help_text="Of a CSV file, as `cp1254`.")
    id = CharField(required=False, help_text="A column's heading or letter, as are the rest.")
    email = CharField(required=False)
    mark = CharField(required=False)
    group = CharField(required=False, allow_blank=True, help_text="Empty writes no such column.")
    points = CharField(required=False, allow_blank=True)
    weighted = CharField(required=False, allow_blank=True)


class MarksPreview(Serializer):
    sheet = CharField(source="layout.sheet.name", allow_blank=True)
    columns = serializers.ListField(child=CharField(), source="targets")
    marks = IntegerField()
    remarks = serializers.ListField(child=CharField())


class MarksDifficulty(Serializer):
    name = CharField()
    topic = CharField()
    term = IntegerField(source="term_id", allow_null=True)
    played = IntegerField()
    guessed = IntegerField()
    wrong_answers = IntegerField()
    words_needed = _figure()
    percent = IntegerField(help_text="The share of the guesser's points that was not won.")


class MarksQuiet(Serializer):
    name = CharField()
    attended = IntegerField()


class MarksInsights(Serializer):
    terms = MarksDifficulty(many=True)
    topics = MarksDifficulty(many=True)
    quiet = MarksQuiet(many=True, help_text="Those who have never asked or answered.")
    spread = serializers.SerializerMethodField(help_text="Course marks from 0 to 1, 1 to 2…")

    def get_spread(self, insights: Any) -> list[int]:
        return [band.students for band in insights.spread]
