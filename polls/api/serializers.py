from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from classroom.activities.serializers import ActivityStart
from classroom.bank.content import limits, shown
from classroom.bank.serializers import ContentSerializer, ReplySerializer, ShownSerializer
from polls.models import LONGEST_NICKNAME, Marking, Poll, PollQuestion
from polls.rules.actions import LONGEST_CLOCK, MOST_QUESTIONS


def _ids(help_text: str) -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=2**53)
    return serializers.ListField(
        child=child, max_length=MOST_QUESTIONS, default=list, help_text=help_text
    )


def _seconds(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=LONGEST_CLOCK, help_text="To answer in. 0 is no clock.", **options
    )


def _mark() -> serializers.DecimalField:
    return serializers.DecimalField(4, 2, coerce_to_string=False, allow_null=True)


class PollSerializer(serializers.ModelSerializer):
    title = serializers.CharField()
    rehearsal = serializers.BooleanField()

    class Meta:
        model = Poll
        fields = [
            *("id", "table", "activity", "title", "rehearsal", "marking"),
            *("seconds", "podium", "race", "guests", "created_at"),
        ]


class PollStartSerializer(ActivityStart):
    questions = _ids("Of the bank, in the order to ask them.")
    anonymous = _ids("Those of them that are anonymous.")
    marking = serializers.ChoiceField(Marking.values, default=Marking.TAKING_PART.value)
    seconds = _seconds(default=0)
    podium = serializers.BooleanField(default=False)
    race = serializers.BooleanField(default=False, help_text="Between groups 0 and 1.")
    guests = serializers.BooleanField(default=False)
    rehearsal = serializers.BooleanField(default=False)


class PollMarkingSerializer(serializers.Serializer):
    marking = serializers.ChoiceField(Marking.values)


class PollQuestionSerializer(serializers.ModelSerializer):
    content = ContentSerializer()
    shown = serializers.SerializerMethodField(help_text="As the class gets it.")

    class Meta:
        model = PollQuestion
        fields = ["number", "source", "content", "shown", "anonymous", "void"]

    @extend_schema_field(ShownSerializer)
    def get_shown(self, question: PollQuestion) -> Any:
        return ShownSerializer(shown(question.content, question.seed)).data


class PollQuestionAddSerializer(serializers.Serializer):
    content = ContentSerializer()
    anonymous = serializers.BooleanField(default=False)
    ask = serializers.BooleanField(default=False, help_text="Whether to ask it at once.")
    seconds = _seconds(required=False)


class PollCorrectionSerializer(serializers.Serializer):
    key = ReplySerializer(required=False, help_text="A right reply. A `choice` may have several.")
    void = serializers.BooleanField(required=False)


class PollSettlingSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=limits.LONGEST_TYPED)
    right = serializers.BooleanField()


class PollLineSerializer(serializers.Serializer):
    place = serializers.IntegerField(source="place.pk", allow_null=True, default=None)
    name = serializers.CharField()
    present = serializers.BooleanField()
    answered = serializers.IntegerField(help_text="Anonymous and voided questions are left out.")
    score = serializers.FloatField(help_text="The sum over the questions.")
    out_of = serializers.IntegerField(help_text="The questions that the mark is a share of.")
    mark = _mark()


class PollTallySerializer(serializers.Serializer):
    text = serializers.CharField()
    right = serializers.BooleanField()
    counts = serializers.ListField(child=serializers.IntegerField(), help_text="For each round.")


class PollOftenSerializer(serializers.Serializer):
    text = serializers.CharField()
    times = serializers.IntegerField()


class PollOutcomeSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="row.number")
    text = serializers.CharField()
    kind = serializers.CharField(source="content.kind")
    key = serializers.CharField()
    anonymous = serializers.BooleanField()
    void = serializers.BooleanField(source="row.void")
    answered = serializers.IntegerField()
    mean_score = serializers.FloatField(allow_null=True)
    spread = PollTallySerializer(source="tallies", many=True)
    commonest_wrong = PollOftenSerializer(allow_null=True)
    close = PollOftenSerializer(many=True, help_text="Close answers, to be settled.")


class PollResultsSerializer(serializers.Serializer):
    students = PollLineSerializer(many=True)
    guests = PollLineSerializer(many=True)
    questions = PollOutcomeSerializer(many=True, help_text="In the order that they were asked.")


class PollSaidSerializer(serializers.Serializer):
    question = serializers.CharField(source="question.text")
    void = serializers.BooleanField(source="question.row.void")
    text = serializers.CharField(help_text="Empty for no answer.")
    score = serializers.FloatField(allow_null=True)
    key = serializers.CharField(help_text="For a student, only one that the class was shown.")


class PollAnswersSerializer(serializers.Serializer):
    mark = _mark()
    answers = PollSaidSerializer(many=True)


class PollGuestSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=20, write_only=True, help_text="The projector's.")
    nickname = serializers.CharField(max_length=LONGEST_NICKNAME)
    socket = serializers.CharField(read_only=True, help_text="As a table's.")
    token = serializers.CharField(read_only=True, help_text="For that socket alone.")
