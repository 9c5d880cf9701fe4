from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.courses.models import Place
from accounts.courses.queries import roster
from documents.text import fold
from quiz.marks.results import Line, PlayedTurn, Results, Student, tally
from quiz.marks.sums import Sum, from_stored, sum_of
from quiz.models import Participant, Quiz, Turn


def newcomers_to(quiz: Quiz) -> int:
    return 0 if quiz.rehearsal else roster(quiz.course).exclude(participations__quiz=quiz).count()


def has_topics_to_open(quiz: Quiz) -> bool:
    """Whether students cannot yet practise some term of a quiz whose marks are final."""
    if quiz.rehearsal or not quiz.closed_at or quiz.course.archived:
        return False
    played = quiz.turns.filter(term__source__removed=False)
    return played.filter(term__source__topic__is_open=False).exists()


def by_name(student: Student) -> tuple[str, int]:
    return fold(student.name), student.number


def results_of(quiz: Quiz) -> Results:
    return results_of_each([quiz])[quiz.pk]


def results_of_each(quizzes: Sequence[Quiz], *, only: Place | None = None) -> dict[int, Results]:
    """In two queries. With `only`, there are lines for that place and for those in the turns."""
    turns = list(Turn.objects.filter(quiz__in=quizzes).select_related("term").order_by("number"))
    participants = Participant.objects.filter(quiz__in=quizzes)
    if only:
        in_turns = {pk for t in turns for pk in (t.first_asker_id, t.second_asker_id, t.guesser_id)}
        participants = participants.filter(Q(place=only) | Q(pk__in=in_turns - {None}))

    by_key: dict[int | None, Student] = {}
    students = defaultdict(list)
    for participant in participants.select_related("place", "override").order_by("number"):
        student = by_key[participant.pk] = _student(participant)
        left_the_roster = participant.place and participant.place.removed
        if student.present or student.override is not None or not left_the_roster:
            students[participant.quiz_id].append(student)
    played, scales = defaultdict(list), {quiz.pk: quiz.scale for quiz in quizzes}
    for turn in turns:
        played[turn.quiz_id].append(
            PlayedTurn(
                number=turn.number,
                askers=(by_key[turn.first_asker_id], by_key[turn.second_asker_id]),
                guesser=by_key.get(turn.guesser_id),
                guesser_group=turn.guesser_group,
                words_heard=turn.words_heard,
                term=turn.term.text,
                topic=turn.term.topic,
                clues=tuple(turn.clues),
                void=turn.void,
                group_then=turn.asking_group,
                scale=scales[turn.quiz_id],
            )
        )
    return {quiz.pk: tally(students[quiz.pk], played[quiz.pk]) for quiz in quizzes}


def _student(participant: Participant) -> Student:
    override = getattr(participant, "override", None)
    return Student(
        number=participant.number,
        name=participant.name,
        national_id=participant.place.national_id if participant.place else "",
        email=participant.place.email if participant.place else "",
        group=participant.group,
        present=participant.present,
        override=override.mark if override else None,
        override_reason=override.reason if override else "",
    )


class OwnMark(NamedTuple):
    participant: Participant
    student: Student
    sum: Sum


def own_marks(place: Place) -> list[OwnMark]:
    """In each quiz that has ended, newest first. A closed quiz is not tallied again."""
    own = list(_in_ended_quizzes(place))
    sums = {
        each: from_stored(each.final.working)
        for each in own
        if each.quiz.closed_at and hasattr(each, "final") and each.final.working
    }
    tallied = _tallied(place, [each for each in own if each not in sums])
    sums |= {each: sum_of(line, results) for each, results, line in tallied}
    return [OwnMark(each, _student(each), sums[each]) for each in own if each in sums]


def own_results(place: Place) -> list[tuple[Participant, Results, Line]]:
    """The place's line in each quiz that has ended, newest first, with that quiz's turns."""
    return _tallied(place, list(_in_ended_quizzes(place)))


def _in_ended_quizzes(place: Place) -> QuerySet[Participant]:
    ended = place.participations.filter(quiz__rehearsal=False, quiz__ended_at__isnull=False)
    return ended.select_related("quiz", "final", "override").order_by("-quiz")


def _tallied(place: Place, own: Sequence[Participant]) -> list[tuple[Participant, Results, Line]]:
    results = results_of_each([each.quiz for each in own], only=place)
    return [
        (each, results[each.quiz_id], line)
        for each in own
        if (line := results[each.quiz_id].line_of(each.number))
    ]
