from collections.abc import Collection

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.courses.models import Course, Section
from accounts.courses.queries import place_of
from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.activities.models import State
from classroom.activities.queries import activities_for, run_within, shared_with
from classroom.terms.models import Term, Topic
from classroom.terms.queries import terms_of
from quiz.models import Quiz, Turn
from quiz.rules.state import IN_A_TURN, Phase
from quiz.surroundings import Card
from refusals import Forbidden, gettext_noop
from tables.models import Status
from tables.snapshots import Snapshot


def real_quizzes(course: Course) -> QuerySet[Quiz]:
    return course.quizzes.filter(rehearsal=False).exclude(activity__state=State.DRAFT)


def quizzes_for(user: User, course: Course) -> QuerySet[Quiz]:
    """Those that a member of staff runs, or that are a student's. Only staff see rehearsals."""
    reach = reach_of(user, course)
    if reach.runs_course:
        return course.quizzes.all()
    if reach.is_staff:
        own_rehearsal = Q(rehearsal=True, table__host=user)
        return course.quizzes.filter(Q(activity__in=run_within(reach, course)) | own_rehearsal)
    if not (place := place_of(user, course)):
        return course.quizzes.none()
    took_part = place.participations.exclude(left=True, present=False).values("quiz")
    return course.quizzes.filter(Q(activity__in=activities_for(place)) | Q(pk__in=took_part))


def quiz_for(user: User, course: Course, quiz_id: int) -> Quiz:
    return get_object_or_404(quizzes_for(user, course).select_related("activity"), pk=quiz_id)


def begun_quiz_for(user: User, course: Course, quiz_id: int) -> Quiz:
    if (quiz := quiz_for(user, course, quiz_id)).is_draft:
        raise Http404
    return quiz


def table_of(quiz: Quiz) -> int:
    if quiz.table_id is None:
        raise Http404
    return quiz.table_id


def running() -> QuerySet[Quiz]:
    return Quiz.objects.filter(ended_at=None, table__status=Status.PLAYING)


def can_be_deleted() -> QuerySet[Quiz]:
    unplayed = ~Exists(Turn.objects.filter(quiz=OuterRef("pk"))) & Q(closed_at=None)
    return Quiz.objects.filter(Q(rehearsal=True) | unplayed)


def card_for(snapshot: Snapshot, user: User) -> Card:
    """The term being played, for those who may see it."""
    state, around = snapshot.state, snapshot.surroundings
    is_dealt = state.play.phase in IN_A_TURN and state.play.phase is not Phase.SPINNING
    if not is_dealt or not (user.pk in around.teachers or state.asks(around.seats.get(user.pk))):
        raise Forbidden("no_card", gettext_noop("You have no card to write on now."))
    return around.cards[state.play.current.term]


def topics_with_terms(course: Course) -> list[tuple[Topic, int]]:
    counted = terms_of(course).order_by().values_list("topic").annotate(Count("pk"))
    sizes = dict(counted)
    return [(topic, sizes[topic.pk]) for topic in course.topics.all() if topic.pk in sizes]


def terms_to_play(
    course: Course, topics: list[int] | None, only_new: bool, sections: Collection[Section] = ()
) -> QuerySet[Term]:
    """A term is new if none of these sections has played it. No sections mean the whole course."""
    terms = terms_of(course) if topics is None else terms_of(course).filter(topic__in=topics)
    theirs = shared_with(course, sections)
    played = Turn.objects.filter(term__source=OuterRef("pk"), quiz__activity__in=theirs)
    return terms.exclude(Exists(played)) if only_new else terms
