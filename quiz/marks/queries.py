from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec
from django.db.models import F, Q, QuerySet

from accounts.courses.models import Place
from accounts.courses.reach import EVERYTHING, Reach
from classroom.gradebook.models import Ruling, Standing
from classroom.terms.queries import topics_open_throughout
from documents.text import fold
from quiz.marks.results import Line, PlayedTurn, Results, Student, tally
from quiz.marks.sums import Sum, from_stored, sum_of
from quiz.models import Participant, Quiz, Turn
from quiz.rolls import invited_to


def newcomers_to(quiz: Quiz) -> int:
    return invited_to(quiz).exclude(participations__quiz=quiz).count()


def has_topics_to_open(quiz: Quiz) -> bool:
    """Whether students cannot yet practise some term of a quiz whose marks are final."""
    if not quiz.activity or not quiz.closed_at or quiz.course.archived:
        return False
    played = quiz.turns.filter(term__source__removed=False)
    opened = topics_open_throughout(quiz.course, quiz.activity.section_ids)
    return played.exclude(term__source__topic__in=opened).exists()


def by_name(student: Student) -> tuple[str, int]:
    return fold(student.name), student.number


def results_of(quiz: Quiz, *, within: Reach = EVERYTHING, as_played: bool = False) -> Results:
    return results_of_each([quiz], within=within, as_played=as_played)[quiz.pk]


def results_of_each(
    quizzes: Sequence[Quiz],
    *,
    only: Place | None = None,
    within: Reach = EVERYTHING,
    as_played: bool = False,
) -> dict[int, Results]:
    """With `only`, there are lines for that place and for those in the turns. Visitors from
    outside `within` have no ID or e-mail. `as_played` leaves out the gradebook's rulings."""
    rulings = {} if as_played else _rulings(quizzes, only)
    turns = list(Turn.objects.filter(quiz__in=quizzes).select_related("term").order_by("number"))
    participants = Participant.objects.filter(quiz__in=quizzes)
    if only:
        in_turns = {pk for t in turns for pk in (t.first_asker_id, t.second_asker_id, t.guesser_id)}
        participants = participants.filter(Q(place=only) | Q(pk__in=in_turns - {None}))

    by_key: dict[int | None, Student] = {}
    students = defaultdict(list)
    for participant in participants.select_related("place", "override").order_by("number"):
        place = participant.place
        student = _student(participant, rulings.get((participant.quiz_id, participant.place_id)))
        if place and not within.covers(place.section_id):
            student = replace(student, national_id="", email="")
        by_key[participant.pk] = student
        has_left = participant.left or (place and place.removed)
        if student.present or hasattr(participant, "override") or not has_left:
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


def _rulings(quizzes: Sequence[Quiz], only: Place | None) -> dict[tuple[int, int | None], Ruling]:
    """By quiz and place."""
    found = Ruling.objects.annotate(quiz=F("column__activities__quiz")).filter(
        Q(place=only) if only else Q(), quiz__in=[quiz.pk for quiz in quizzes]
    )
    return {(ruling.quiz, ruling.place_id): ruling for ruling in found}


def _student(participant: Participant, ruling: Ruling | None = None) -> Student:
    override = getattr(participant, "override", None)
    student = Student(
        number=participant.number,
        name=participant.name,
        national_id=participant.place.national_id if participant.place else "",
        email=participant.place.email if participant.place else "",
        group=participant.group,
        present=participant.present,
        override=override.mark if override else None,
        override_reason=override.reason if override else "",
    )
    if not ruling:
        return student
    instead = "" if ruling.standing == Standing.MARK else ruling.standing
    return replace(student, override=ruling.value, override_reason=ruling.reason, instead=instead)


class OwnMark(NamedTuple):
    participant: Participant
    student: Student
    sum: Sum


def own_marks(place: Place, *, as_played: bool = False) -> list[OwnMark]:
    """In each quiz that has ended, newest first. A closed quiz is not tallied again."""
    own = list(_in_ended_quizzes(place))
    sums = {
        each: from_stored(each.final.working)
        for each in own
        if each.quiz.closed_at and hasattr(each, "final") and each.final.working
    }
    tallied = _tallied(place, [each for each in own if each not in sums], as_played=True)
    sums |= {each: sum_of(line, results) for each, results, line in tallied}
    rulings = {} if as_played else _rulings([each.quiz for each in own], place)
    students = {each: _student(each, rulings.get((each.quiz_id, place.pk))) for each in sums}
    return [
        OwnMark(each, students[each], _with_mark_of(students[each], sums[each]))
        for each in own
        if each in sums
    ]


def _with_mark_of(student: Student, found: Sum) -> Sum:
    return msgspec.structs.replace(found, mark=student.mark_given(found.computed))


def own_results(place: Place) -> list[tuple[Participant, Results, Line]]:
    """The place's line in each quiz that has ended, newest first, with that quiz's turns."""
    return _tallied(place, list(_in_ended_quizzes(place)))


def _in_ended_quizzes(place: Place) -> QuerySet[Participant]:
    ended = place.participations.filter(quiz__rehearsal=False, quiz__ended_at__isnull=False)
    ended = ended.exclude(left=True, present=False)
    return ended.select_related("quiz", "final", "override").order_by("-quiz")


def _tallied(
    place: Place, own: Sequence[Participant], *, as_played: bool = False
) -> list[tuple[Participant, Results, Line]]:
    results = results_of_each([each.quiz for each in own], only=place, as_played=as_played)
    return [
        (each, results[each.quiz_id], line)
        for each in own
        if (line := results[each.quiz_id].line_of(each.number))
    ]
