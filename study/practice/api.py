from typing import Any

from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member
from accounts.rest.views import RuledView
from classroom.bank.content import Reply, limits
from study.practice import drills, queries, services
from study.practice.models import Question


class PracticeProgressSerializer(serializers.Serializer):
    terms = serializers.IntegerField(help_text="Those of open topics.")
    with_clues = serializers.IntegerField()
    new = serializers.IntegerField()
    due = serializers.IntegerField()
    next_due = serializers.DateTimeField(allow_null=True)
    questions = serializers.IntegerField(help_text="Of the bank. The others count terms.")
    questions_due = serializers.IntegerField()


class PracticeMasterySerializer(serializers.Serializer):
    topic = serializers.CharField()
    percent = serializers.IntegerField()
    due = serializers.IntegerField()


class PracticeDrillSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    topic = serializers.CharField()
    question = serializers.DictField()
    reply = serializers.DictField(allow_null=True)
    close = serializers.BooleanField(help_text="A close answer: try once more.")
    score = serializers.FloatField(allow_null=True, help_text="Null while open, as is `key`.")
    key = serializers.DictField(allow_null=True)
    credits = serializers.IntegerField()


class PracticeReplySerializer(serializers.Serializer):
    text = serializers.CharField(default="", allow_blank=True, max_length=limits.LONGEST_TYPED)
    picks = serializers.ListField(
        child=serializers.IntegerField(), default=list, max_length=limits.MOST_CHOICES
    )
    give_up = serializers.BooleanField(default=False)


class PracticeQuestionSerializer(serializers.Serializer):
    from_clues = serializers.BooleanField(default=False, write_only=True)
    id = serializers.IntegerField(read_only=True)
    topic = serializers.CharField(source="term.topic.name", read_only=True)
    description = serializers.CharField(read_only=True)
    words = serializers.ListField(child=serializers.CharField(), read_only=True)
    words_left = serializers.IntegerField(read_only=True)
    right = serializers.BooleanField(read_only=True, allow_null=True, help_text="Null while open.")
    term = serializers.SerializerMethodField()
    close = serializers.BooleanField(read_only=True, help_text="A close answer: try once more.")
    credits = serializers.IntegerField(read_only=True)
    capped = serializers.BooleanField(read_only=True, help_text="The day's cap held credits back.")

    def get_term(self, question: Question) -> str | None:
        return question.term.text if question.is_settled else None


class PracticeAnswerSerializer(serializers.Serializer):
    typed = serializers.CharField(
        max_length=200, default="", allow_blank=True, help_text="Empty asks for more clues."
    )
    give_up = serializers.BooleanField(default=False)


@extend_schema(tags=["practice"])
class PracticeView(RuledView):
    rule = course_member


class Progress(PracticeView):
    serializer_class = PracticeProgressSerializer

    @extend_schema(summary="What you have to practise")
    def get(self, request: Request, **_: Any) -> Response:
        return Response(PracticeProgressSerializer(queries.progress(self.user, self.course)).data)


class Ask(PracticeView):
    serializer_class = PracticeQuestionSerializer

    @extend_schema(summary="The next question, or the one that is still open")
    def post(self, request: Request, **_: Any) -> Response:
        question = services.ask(user=self.user, course=self.course, **self.sent())
        return Response(PracticeQuestionSerializer(question).data)


class Answer(PracticeView):
    serializer_class = PracticeAnswerSerializer

    @extend_schema(summary="Answer a question", responses=PracticeQuestionSerializer)
    def post(self, request: Request, question_id: int, **_: Any) -> Response:
        sent, user, course = self.sent(), self.user, self.course
        if sent["give_up"]:
            question = services.give_up(user=user, course=course, question_id=question_id)
        else:
            typed = sent["typed"]
            question = services.answer(
                user=user, course=course, question_id=question_id, typed=typed
            )
        return Response(PracticeQuestionSerializer(question).data)


class PracticeNextSerializer(serializers.Serializer):
    term = PracticeQuestionSerializer(allow_null=True, help_text="Answer it under `questions/`.")
    drill = PracticeDrillSerializer(allow_null=True, help_text="Answer it under `drills/`.")


class Next(PracticeView):
    @extend_schema(
        summary="The term or the bank's question that you most need",
        request=None,
        responses=PracticeNextSerializer,
    )
    def post(self, request: Request, **_: Any) -> Response:
        asked = drills.ask_anything(user=self.user, course=self.course)
        if isinstance(asked, Question):
            return Response({"term": PracticeQuestionSerializer(asked).data, "drill": None})
        return Response({"term": None, "drill": drills.sheet_of(asked)})


class AnswerDrill(PracticeView):
    serializer_class = PracticeReplySerializer

    @extend_schema(summary="Answer one of the bank's questions", responses=PracticeDrillSerializer)
    def post(self, request: Request, drill_id: int, **_: Any) -> Response:
        sent = self.sent()
        reply = None if sent["give_up"] else Reply(sent["text"], tuple(sent["picks"]))
        drill = drills.answer(user=self.user, course=self.course, drill_id=drill_id, reply=reply)
        return Response(drills.sheet_of(drill))


class Mastery(PracticeView):
    pagination_class = None

    @extend_schema(
        summary="How well you know each topic", responses=PracticeMasterySerializer(many=True)
    )
    def get(self, request: Request, **_: Any) -> Response:
        known = queries.mastery_of(self.user, self.course)
        return Response([{"topic": t.name, "percent": m.percent, "due": m.due} for t, m in known])


_practice = [
    path("next/", Next.as_view()),
    path("drills/<int:drill_id>/answer/", AnswerDrill.as_view()),
    path("mastery/", Mastery.as_view()),
    path("", Progress.as_view()),
    path("questions/", Ask.as_view()),
    path("questions/<int:question_id>/answer/", Answer.as_view()),
]
urlpatterns = [path("courses/<int:course_id>/practice/", include(_practice))]
