"""The quiz as a kind of activity."""

from collections.abc import Sequence

from django.db.models import Count, Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Place
from accounts.courses.reach import reach_of
from accounts.ledger.models import Reason
from accounts.models import User
from classroom.activities.kinds import Kind, Material, Part, register
from classroom.activities.models import Activity
from quiz import planning, queries, rolls, services
from quiz.marks.queries import own_marks
from quiz.marks.services.holding import hold_open
from quiz.models import KIND, WEIGHT, Quiz
from refusals import Refused, gettext_noop


@register
class WordQuiz(Kind):
    key = KIND
    title = _("Word quizzes")
    order = 0
    new_url_name = "quiz:new"
    new_label = _("New quiz")
    repeats = True
    weight = WEIGHT
    pays_as = Reason.QUIZ

    def url(self, activity: Activity) -> str:
        page = "quiz:edit" if activity.is_draft else "quiz:live"
        return reverse(page, args=[activity.course_id, activity.quiz.pk])

    def marks_url(self, activity: Activity) -> str:
        return reverse("marks:quiz", args=[activity.course_id, activity.quiz.pk])

    def begin(self, activity: Activity, teacher: User) -> None:
        planning.begin(activity, teacher)

    def follow_visitor(self, activity: Activity, place: Place, teacher: User) -> None:
        hold_open(quiz := activity.quiz)
        own = quiz.participants.filter(place=place)
        if not rolls.invited_to(quiz).contains(place) and own.filter(present=True).exists():
            why = gettext_noop("%(name)s is marked present. Untick them first.")
            raise Refused("present", why, name=place.name)
        services.enrol_newcomers(quiz, only=place)
        rolls.follow_sections(quiz, own)
        services.reconcile(quiz=quiz, teacher=teacher)

    def discard(self, activity: Activity) -> None:
        if not (quiz := queries.can_be_deleted().filter(activity=activity).first()):
            why = gettext_noop("A quiz that has turns or final marks cannot be deleted.")
            raise Refused("has_marks", why)
        quiz.activity = None  # or it would take the activity with it, before that is checked
        services.discard(quiz)

    def material(self, activity: Activity) -> Material:
        played = (
            activity.quiz.turns.filter(void=False).exclude(term__source=None).order_by("number")
        )
        return Material(list(played.values_list("term__source", flat=True)), [])

    def details(self, activities: Sequence[Activity], user: User) -> dict[int, Part]:
        sees_marks = reach_of(user, activities[0].course).sees_marks
        quizzes = Quiz.objects.filter(activity__in=activities).annotate(
            turns_played=Count("turns"),
            deletable=Exists(queries.can_be_deleted().filter(pk=OuterRef("pk"))),
        )
        return {
            quiz.activity_id or 0: Part(
                "quiz/listed.html", {"quiz": quiz, "sees_marks": sees_marks}
            )
            for quiz in quizzes
        }

    def workings(self, place: Place) -> dict[int, Part]:
        return {
            own.participant.quiz.activity_id or 0: Part("marks/working.html", own._asdict())
            for own in own_marks(place, as_played=True)
        }
