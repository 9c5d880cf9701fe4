"""Quizzes over HTTP. The play itself is at /tables/<table>/, like any game's."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import course_member, course_staff
from accounts.courses.queries import sections_named
from accounts.rest.bodies import validated
from accounts.rest.views import RuledView
from classroom.activities.serializers import ActivityStart
from classroom.check_in.rest import CodeView, DoorView
from live.lines import Line
from quiz import planning, queries, services, vetting
from quiz.clues import Verdict
from quiz.clues.wording import explain
from quiz.models import LONGEST_NOTE, Participant, Quiz
from quiz.rules.actions import LONGEST_WORD
from quiz.rules.state import LEAST_WRITING_SECONDS, MOST_TURNS_SET, MOST_WRITING_SECONDS, Options
from refusals import Refused, gettext_noop
from tables import snapshots

TAGS = ["quizzes"]


class QuizSerializer(serializers.ModelSerializer):
    draft = serializers.BooleanField(source="is_draft", read_only=True)
    sections = serializers.SerializerMethodField(help_text="None mean the whole course.")

    class Meta:
        model = Quiz
        fields = [
            *("id", "title", "table", "rehearsal", "created_at", "ended_at", "closed_at"),
            *("activity", "draft", "sections"),
        ]

    def get_sections(self, quiz: Quiz) -> list[str]:
        return [section.name for section in quiz.activity.sections.all()] if quiz.activity else []


class QuizStartSerializer(ActivityStart):
    topics = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**53),
        max_length=5000,
        required=False,
        help_text="The topics on the wheel. All of them if left out.",
    )
    only_new = serializers.BooleanField(default=False, help_text="No term that they have played.")
    phones = serializers.BooleanField(default=True)
    guesses = serializers.BooleanField(default=True, help_text="Silent ones, for everybody.")
    rotate_every = serializers.IntegerField(min_value=0, max_value=MOST_TURNS_SET, default=0)
    answer_cap = serializers.IntegerField(min_value=0, max_value=MOST_TURNS_SET, default=0)
    writing_seconds = serializers.IntegerField(
        min_value=LEAST_WRITING_SECONDS,
        max_value=MOST_WRITING_SECONDS,
        allow_null=True,
        default=None,
        help_text="One minute if left out.",
    )
    rehearsal = serializers.BooleanField(default=False)


class QuizParticipantSerializer(serializers.ModelSerializer):
    name = serializers.CharField()

    class Meta:
        model = Participant
        fields = ["number", "place", "name", "group", "present"]


class QuizNoteSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=LONGEST_NOTE)


class QuizClueSerializer(serializers.Serializer):
    word = serializers.CharField(max_length=LONGEST_WORD)
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict], read_only=True)
    reason = serializers.CharField(read_only=True)


class InAQuiz(RuledView):
    rule = course_member

    @property
    def quiz(self) -> Quiz:
        return queries.quiz_for(self.user, self.course, self.kwargs["quiz_id"])

    def table_id(self) -> int:
        return queries.table_of(self.quiz)

    def require_teacher(self) -> None:
        if not self.reach.is_staff:
            raise PermissionDenied

    def chosen(self) -> tuple[dict[str, Any], bool]:
        """The arguments of `planning`'s services, and whether it is a rehearsal."""
        sent = validated(QuizStartSerializer(data=self.request.data))
        options = Options(**{name: sent[name] for name in Options.__struct_fields__})
        chosen = {
            "teacher": self.user,
            "plan": planning.Plan(sent.get("topics"), sent["only_new"], options),
            "title": sent["title"],
        }
        if not sent["rehearsal"]:
            chosen["sections"] = sections_named(self.course, sent["sections"], within=self.reach)
            chosen |= {"draft": sent["draft"], "planned_on": sent["planned_on"]}
        return chosen, sent["rehearsal"]


class Quizzes(InAQuiz):
    serializer_class = QuizStartSerializer

    @extend_schema(
        summary="List a course's quizzes",
        operation_id="quizzes_list",
        tags=TAGS,
        responses=QuizSerializer(many=True),
    )
    def get(self, request: Request, **_ids: Any) -> Response:
        own = queries.quizzes_for(self.user, self.course).prefetch_related("activity__sections")
        page = self.paginate_queryset(own)
        return self.get_paginated_response(QuizSerializer(page, many=True).data)

    @extend_schema(summary="Start a quiz (teachers)", tags=TAGS, responses={201: QuizSerializer})
    def post(self, request: Request, **_ids: Any) -> Response:
        self.require_teacher()
        chosen, is_rehearsal = self.chosen()
        quiz = (planning.rehearse if is_rehearsal else planning.make)(course=self.course, **chosen)
        return Response(QuizSerializer(quiz).data, status=201)


class OneQuiz(InAQuiz):
    serializer_class = QuizSerializer

    @extend_schema(summary="Read a quiz", tags=TAGS)
    def get(self, request: Request, **_ids: Any) -> Response:
        return Response(QuizSerializer(self.quiz).data)

    @extend_schema(
        summary="Replace a draft, and open it unless `draft` is true (teachers)",
        tags=TAGS,
        request=QuizStartSerializer,
    )
    def put(self, request: Request, **_ids: Any) -> Response:
        self.require_teacher()
        activity, (chosen, is_rehearsal) = self.quiz.activity, self.chosen()
        if is_rehearsal or not activity:
            raise Refused("not_a_draft", gettext_noop("A rehearsal cannot be a draft."))
        planning.change(activity=activity, **chosen)
        return Response(QuizSerializer(self.quiz).data)

    @extend_schema(summary="Delete a rehearsal or an unplayed quiz (teachers)", tags=TAGS)
    def delete(self, request: Request, **_ids: Any) -> Response:
        self.require_teacher()
        services.delete_quiz(quiz=self.quiz, teacher=self.user)
        return Response(status=204)


class Participants(InAQuiz):
    rule = course_staff

    @extend_schema(
        summary="List a quiz's students, whose numbers are their seats",
        tags=TAGS,
        responses=QuizParticipantSerializer(many=True),
    )
    def get(self, request: Request, **_ids: Any) -> Response:
        page = self.paginate_queryset(self.quiz.participants.select_related("place"))
        return self.get_paginated_response(QuizParticipantSerializer(page, many=True).data)


@extend_schema(tags=TAGS)
class Code(InAQuiz, CodeView):
    rule = course_staff


@extend_schema(tags=TAGS)
class Door(InAQuiz, DoorView):
    rule = course_staff


class Notes(InAQuiz):
    line = Line.HALL
    serializer_class = QuizNoteSerializer

    @extend_schema(
        summary="Write to the other representative", tags=TAGS, responses={201: QuizNoteSerializer}
    )
    def post(self, request: Request, **_ids: Any) -> Response:
        quiz, note = self.quiz, self.sent()
        services.write_note(quiz=quiz, author=self.user, text=note["text"])
        return Response(note, status=201)


class ClueChecks(InAQuiz):
    line = Line.HALL
    serializer_class = QuizClueSerializer

    @extend_schema(summary="Try a word against the card, without adding it", tags=TAGS)
    def post(self, request: Request, **_ids: Any) -> Response:
        snapshot = snapshots.load(queries.table_of(self.quiz))
        card = queries.card_for(snapshot, self.user)
        clue = vetting.try_out(card, snapshot.state.play.current, self.sent()["word"], self.user.pk)
        reason = explain(clue.reason, clue.about)
        return Response({"word": clue.word, "verdict": clue.verdict, "reason": reason})


_of_a_course = [
    path("", Quizzes.as_view()),
    path("<int:quiz_id>/", OneQuiz.as_view()),
    path("<int:quiz_id>/participants/", Participants.as_view()),
    path("<int:quiz_id>/code/", Code.as_view()),
    path("<int:quiz_id>/door/", Door.as_view()),
    path("<int:quiz_id>/notes/", Notes.as_view()),
    path("<int:quiz_id>/clue-checks/", ClueChecks.as_view()),
]
urlpatterns = [path("courses/<int:course_id>/quizzes/", include(_of_a_course))]
