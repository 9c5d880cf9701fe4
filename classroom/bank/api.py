from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_staff, course_teacher
from accounts.rest.bodies import validated
from accounts.rest.views import Pages, RuledView
from classroom.bank import file_views, from_terms, making, previews, queries, services
from classroom.bank.content import Kind
from classroom.bank.models import Question
from classroom.bank.serializers import (
    KINDS,
    ContentSerializer,
    FigureSerializer,
    KeySerializer,
    ShownSerializer,
)
from classroom.terms.term_file.reader import MAX_TERMS, MAX_TOPIC
from live.rates import Rate
from refusals import TooMany, gettext_noop

_previews = Rate(per_second=4, burst=40)


def _ids(most: int) -> serializers.ListField:
    one = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    return serializers.ListField(child=one, min_length=1, max_length=most)


class BankQuestionSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    kind = serializers.ChoiceField(KINDS, read_only=True)
    text = serializers.CharField(read_only=True, help_text="Plain.")
    topic = serializers.CharField(
        max_length=MAX_TOPIC, required=False, allow_blank=True, help_text="Its name."
    )
    term = serializers.IntegerField(
        source="term_id", read_only=True, allow_null=True, help_text="The one it was made from."
    )
    content = ContentSerializer()


class BankQuestionChangeSerializer(BankQuestionSerializer):
    content = ContentSerializer(required=False, help_text="It replaces the whole content.")


class BankFilterSerializer(serializers.Serializer):
    topic = serializers.CharField(required=False, max_length=MAX_TOPIC, help_text="Its name.")
    kind = serializers.ChoiceField(KINDS, required=False)
    search = serializers.CharField(required=False, max_length=200)


class BankOrderSerializer(serializers.Serializer):
    questions = _ids(services.MOST_QUESTIONS)


class FromTermsSerializer(serializers.Serializer):
    terms = _ids(MAX_TERMS)
    kind = serializers.ChoiceField([kind.value for kind in from_terms.KINDS])


class PictureFileSerializer(serializers.Serializer):
    file = serializers.FileField()


class BankPreviewSerializer(serializers.Serializer):
    shown = ShownSerializer()
    key = KeySerializer(allow_null=True)
    problem = serializers.CharField(allow_blank=True, help_text="Why it could not be saved.")
    refers_to_others = serializers.BooleanField(help_text="Its choices are never shuffled.")


class InOrder(Pages):
    ordering = ("position", "pk")


@extend_schema(tags=["questions"])
class BankView(RuledView):
    rule = course_teacher
    serializer_class: Any = BankQuestionSerializer

    def question(self) -> Question:
        return get_object_or_404(queries.questions_of(self.course), pk=self.kwargs["bank_id"])

    def get_queryset(self) -> QuerySet[Question]:
        return Question.objects.none()


class Questions(BankView):
    rule = course_staff
    pagination_class = InOrder

    @extend_schema(
        summary="The bank's questions, with their keys",
        parameters=[BankFilterSerializer],
        responses=BankQuestionSerializer(many=True),
    )
    def get(self, request: Request, **_: Any) -> Response:
        wanted = validated(BankFilterSerializer(data=request.query_params))
        found = queries.questions_of(self.course)
        if "topic" in wanted:
            found = found.filter(topic__name=wanted["topic"])
        if "kind" in wanted:
            found = found.filter(kind=wanted["kind"])
        if "search" in wanted:
            found = found.filter(pk__in=[q.pk for q in queries.search(found, wanted["search"])])
        page = self.paginate_queryset(found)
        return self.get_paginated_response(BankQuestionSerializer(page, many=True).data)


class NewQuestion(BankView):
    @extend_schema(summary="Add a question", responses={201: BankQuestionSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        drafts = [services.Draft(**self.sent())]
        [question] = services.add(course=self.course, teacher=self.user, drafts=drafts)
        return Response(BankQuestionSerializer(question).data, status=201)


class OneQuestion(BankView):
    serializer_class = BankQuestionChangeSerializer

    @extend_schema(summary="A question", responses=BankQuestionSerializer)
    def get(self, request: Request, **_: Any) -> Response:
        return Response(BankQuestionSerializer(self.question()).data)

    @extend_schema(summary="Edit a question, or its topic", responses=BankQuestionSerializer)
    def patch(self, request: Request, **_: Any) -> Response:
        pk = self.question().pk
        services.change(course=self.course, teacher=self.user, question_id=pk, **self.sent())
        return self.get(request)

    @extend_schema(summary="Remove a question. Activities keep their copy.", responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        services.remove(course=self.course, teacher=self.user, ids=[self.question().pk])
        return Response(status=204)


class Duplicate(BankView):
    @extend_schema(summary="Copy a question", request=None, responses={201: BankQuestionSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        pk = self.question().pk
        copy = services.duplicate(course=self.course, teacher=self.user, question_id=pk)
        return Response(BankQuestionSerializer(copy).data, status=201)


class Reorder(BankView):
    serializer_class = BankOrderSerializer

    @extend_schema(summary="Put some questions in this order", responses={204: None})
    def post(self, request: Request, **_: Any) -> Response:
        services.reorder(course=self.course, ids=self.sent()["questions"])
        return Response(status=204)


class FromTerms(BankView):
    serializer_class = FromTermsSerializer
    pagination_class = None

    @extend_schema(
        summary="Make questions of the terms that have none of that kind",
        responses={201: BankQuestionSerializer(many=True)},
    )
    def post(self, request: Request, **_: Any) -> Response:
        sent = self.sent()
        made = making.add_from_terms(
            course=self.course, teacher=self.user, ids=sent["terms"], kind=Kind(sent["kind"])
        )
        return Response(BankQuestionSerializer(made, many=True).data, status=201)


class NewPicture(BankView):
    serializer_class = PictureFileSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(summary="Add a picture, for a question", responses={201: FigureSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        figure = making.add_picture(course=self.course, teacher=self.user, **self.sent())
        return Response(FigureSerializer(figure).data, status=201)


class Preview(BankView):
    serializer_class = ContentSerializer

    @extend_schema(summary="What a phone would show of a question", responses=BankPreviewSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        if not _previews.allows(self.user.pk):
            raise TooMany("too_fast", gettext_noop("Too many previews. Wait a moment."))
        content: Any = self.sent()
        return Response(BankPreviewSerializer(previews.preview(content)).data)


_questions = [
    path("", Questions.as_view()),
    path("new/", NewQuestion.as_view()),
    path("import/", file_views.Import.as_view()),
    path("export/gift/", file_views.Export.as_view(), {"kind": "gift"}),
    path("export/xml/", file_views.Export.as_view(), {"kind": "xml"}),
    path("order/", Reorder.as_view()),
    path("from-terms/", FromTerms.as_view()),
    path("pictures/", NewPicture.as_view()),
    path("preview/", Preview.as_view()),
    path("<int:bank_id>/", OneQuestion.as_view()),
    path("<int:bank_id>/duplicate/", Duplicate.as_view()),
]
urlpatterns = [path("courses/<int:course_id>/questions/", include(_questions))]
