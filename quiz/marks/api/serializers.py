from decimal import Decimal
from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, Serializer

from accounts.courses.roster_file import MAX_STUDENTS
from classroom.activities.models import LONGEST_REASON, Policy
from classroom.gradebook.api.files import Template
from classroom.gradebook.api.serializers import figure
from classroom.marking import TOP_MARK
from quiz.marks.formula import MOST_WORDS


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
    weighted = figure()
    computed = figure(help_text="The formula's mark.")
    mark = figure(help_text="The teacher's, if they set one. Null for an absence.")
    override_reason = CharField(source="student.override_reason", allow_blank=True)


class MarksGroup(Serializer):
    group = IntegerField()
    present = IntegerField()
    asked = IntegerField()
    points = IntegerField()
    weighted = figure()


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
    mark = figure(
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
    mark = figure()


class MarksRow(Serializer):
    place = IntegerField(source="place.pk")
    name = CharField(source="place.name")
    section = CharField(source="place.section", allow_null=True)
    quizzes = MarksEntry(many=True, source="entries")
    mark = figure()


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
    mark = figure(help_text="For the course, from all that is closed.")
    quizzes = MarksOwnQuiz(many=True)


class MarksTemplate(Template):
    group = CharField(required=False, allow_blank=True, help_text="Empty writes no such column.")
    points = CharField(required=False, allow_blank=True)
    weighted = CharField(required=False, allow_blank=True)


class MarksDifficulty(Serializer):
    name = CharField()
    topic = CharField()
    term = IntegerField(source="term_id", allow_null=True)
    played = IntegerField()
    guessed = IntegerField()
    wrong_answers = IntegerField()
    words_needed = figure()
    percent = IntegerField(help_text="The share of the guesser's points that was not won.")
    silent = IntegerField(help_text="Students who guessed silently.")
    silent_right = IntegerField()
    taken_for = CharField(help_text="The commonest wrong silent guess, if several made it.")


class MarksQuiet(Serializer):
    name = CharField()
    attended = IntegerField()


class MarksInsights(Serializer):
    terms = MarksDifficulty(many=True)
    topics = MarksDifficulty(many=True)
    quiet = MarksQuiet(many=True, help_text="Those who have never asked, answered or guessed.")
    spread = serializers.SerializerMethodField(help_text="Course marks from 0 to 1, 1 to 2…")

    def get_spread(self, insights: Any) -> list[int]:
        return [band.students for band in insights.spread]
