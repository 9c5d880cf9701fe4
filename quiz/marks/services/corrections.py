"""Those that may find nothing to change say whether they changed anything."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from django.db import transaction

from accounts.models import User
from classroom.activities.services import stated
from classroom.gradebook.services import rulings
from classroom.marking import TOP_MARK
from quiz import services as play
from quiz.marks import history, news
from quiz.marks.formula import MOST_WORDS, Outcome
from quiz.marks.models import Override
from quiz.marks.queries import newcomers_to, results_of
from quiz.marks.services.holding import hold_open
from quiz.models import Participant, Quiz, Turn
from quiz.rules.state import GROUPS
from quiz.silent.reporting import report_turn
from refusals import Malformed, Refused, gettext_noop


@transaction.atomic
def amend_turn(
    *,
    quiz: Quiz,
    teacher: User,
    number: int,
    askers: tuple[int, int],
    guesser: int | None,
    words_heard: int,
    void: bool,
    reason: str,
    guesser_group: int | None = None,
) -> bool:
    """Says how a past turn really went. Students are named by their participant numbers.

    With no `guesser_group`, the group's points stay where they are, or follow a new guesser.
    """
    reason = stated(reason)
    hold_open(quiz)
    if not (turn := quiz.turns.filter(number=number).first()):
        raise Refused("no_such_turn", gettext_noop("That turn has been undone."))
    before, scored = _facts(turn), turn.outcome()
    named = _participants(quiz, [*askers, *([] if guesser is None else [guesser])])

    turn.first_asker, turn.second_asker = (named[asker] for asker in askers)
    turn.guesser = None if guesser is None else named[guesser]
    turn.words_heard, turn.void = words_heard, void
    if guesser != before["guesser"]:
        turn.guesser_group = turn.guesser.group if turn.guesser else None
        turn.missed_by = [missed for missed in turn.missed_by if missed != guesser]
    if turn.guesser and guesser_group is not None:
        turn.guesser_group = guesser_group
    if set(askers) != set(before["askers"]):
        group = turn.first_asker.group
        if group is None or group != turn.second_asker.group:
            message = gettext_noop("The two representatives must be of the same group.")
            raise Malformed("askers_of_two_groups", message)
        turn.asking_group = group
    _check(turn)

    if (after := _facts(turn)) == before:
        return False
    turn.save()
    report_turn.enqueue(quiz.pk, number)
    history.record(quiz, teacher, "amend", reason, turn=number, before=before, after=after)
    play.reconcile(quiz=quiz, teacher=teacher)
    _tell_who_is_affected(quiz, scored, turn.outcome())
    return True


def _tell_who_is_affected(quiz: Quiz, before: Outcome[int], after: Outcome[int]) -> None:
    if (before.guesser_group, before.group_points) == (after.guesser_group, after.group_points):
        news.tell(quiz, {number for each in (before, after) for number, _points in each.awards()})
    else:
        news.tell_class(quiz)


def _facts(turn: Turn) -> dict[str, Any]:
    return {
        "askers": [turn.first_asker.number, turn.second_asker.number],
        "guesser": turn.guesser.number if turn.guesser else None,
        "guesser_group": turn.guesser_group,
        "words_heard": turn.words_heard,
        "void": turn.void,
    }


def _check(turn: Turn) -> None:
    askers = (turn.first_asker, turn.second_asker)
    if turn.first_asker == turn.second_asker:
        raise Malformed("one_asker", gettext_noop("Choose two different representatives."))
    if turn.guesser in askers:
        message = gettext_noop("The two who ask cannot guess their own term.")
        raise Malformed("asker_guessed", message)
    if not (1 if turn.guesser else 0) <= turn.words_heard <= MOST_WORDS:
        message = gettext_noop("A term is guessed after 1 to %(most)s words.")
        raise Malformed("words_heard", message, most=MOST_WORDS)
    if turn.guesser_group not in (None, *GROUPS):
        raise Malformed("no_such_group", gettext_noop("A group is 0 or 1."))
    if turn.guesser and not turn.void:
        for student in (*askers, turn.guesser):
            if not student.present:
                message = gettext_noop("%(name)s is marked absent. Mark them present first.")
                raise Refused("absent", message, name=student.name)


@transaction.atomic
def override_mark(
    *, quiz: Quiz, teacher: User, number: int, mark: Decimal | None, reason: str
) -> bool:
    """With no `mark`, the student has the computed one again. Credits follow points, not this."""
    reason = stated(reason)
    if mark is not None and not (0 <= mark <= TOP_MARK and mark == round(mark, 2)):
        message = gettext_noop("A mark goes from 0 to %(top)s, with at most two decimals.")
        raise Malformed("mark_out_of_range", message, top=TOP_MARK)
    hold_open(quiz)
    participant = _participants(quiz, [number])[number]
    was_ruled = _lift_ruling(quiz, teacher, participant)
    overrides = Override.objects.filter(participant=participant)
    before, reason_before = overrides.values_list("mark", "reason").first() or (None, reason)
    if (before, reason_before) == (mark, reason):
        return was_ruled
    overrides.delete()
    if mark is not None:
        mark = round(abs(mark), 2)
        Override.objects.create(participant=participant, mark=mark, reason=reason)
    history.record(quiz, teacher, "override", reason, participant=number, before=before, after=mark)
    news.tell(quiz, [number])
    return True


def _lift_ruling(quiz: Quiz, teacher: User, participant: Participant) -> bool:
    """One made in the gradebook would stand over this, and the teacher's last word should."""
    activity, place = quiz.activity, participant.place
    if not (activity and place and place.rulings.filter(column=activity.column_id).exists()):
        return False
    return rulings.rule(column=activity.column, teacher=teacher, place=place, given=None)


@transaction.atomic
def take_attendance(
    *,
    quiz: Quiz,
    teacher: User,
    present: Collection[int] = (),
    absent: Collection[int] = (),
    groups: Mapping[int, int] | None = None,
) -> bool:
    """Changes only those who are named, so that a check-in made meanwhile stands."""
    hold_open(quiz)
    groups = groups or {}
    if set(present) & set(absent):
        message = gettext_noop("A student cannot be both present and absent.")
        raise Malformed("present_and_absent", message)
    named = _participants(quiz, [*present, *absent, *groups])
    moved = [number for number, group in groups.items() if named[number].group != group]
    for number in moved:
        before, named[number].group = named[number].group, groups[number]
        named[number].save(update_fields=["group"])
        history.record(
            quiz, teacher, "group", participant=number, before=before, after=groups[number]
        )

    came = sorted(number for number in set(present) if not named[number].present)
    left = sorted(number for number in set(absent) if named[number].present)
    _check_attendance(quiz, [named[number] for number in came], set(left))
    quiz.participants.filter(number__in=came).update(present=True)
    quiz.participants.filter(number__in=left).update(present=False)
    if came or left:
        history.record(quiz, teacher, "attendance", present=came, absent=left)
    if changed := [*came, *left, *moved]:
        play.reconcile(quiz=quiz, teacher=teacher)
        news.tell(quiz, changed)
    return bool(changed)


@transaction.atomic
def add_newcomers(*, quiz: Quiz, teacher: User) -> None:
    """Those who reached the roster after the quiz. They are absent until they are ticked."""
    hold_open(quiz)
    if count := newcomers_to(quiz):
        known = set(quiz.participants.exclude(group=None).values_list("number", flat=True))
        play.enrol_newcomers(quiz)
        news.tell(quiz, set(quiz.participants.values_list("number", flat=True)) - known)
        history.record(quiz, teacher, "enrol", count=count)
        play.reconcile(quiz=quiz, teacher=teacher)


def _check_attendance(quiz: Quiz, came: list[Participant], left: set[int]) -> None:
    for student in came:
        if student.group is None:
            message = gettext_noop("%(name)s has no group. Choose one first.")
            raise Refused("no_group", message, name=student.name)
    for line in results_of(quiz, as_played=True).lines:
        if line.student.number in left and line.awards:
            message = gettext_noop(
                "%(name)s scored in turn %(turn)s, so cannot be absent. "
                "Amend or void that turn first."
            )
            raise Refused(
                "scored", message, name=line.student.name, turn=line.awards[0].turn.number
            )


def _participants(quiz: Quiz, numbers: Collection[int]) -> dict[int, Participant]:
    found = {each.number: each for each in quiz.participants.select_related("place")}
    if any(number not in found for number in numbers):
        raise Malformed("no_such_student", gettext_noop("That student is not in this quiz."))
    return found
