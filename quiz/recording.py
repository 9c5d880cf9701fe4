"""Keeps the quiz's rows in step with each move, undo included."""

from itertools import zip_longest

import msgspec
from django.utils import timezone

from live import hub
from quiz import vetting
from quiz.marks import news
from quiz.models import Checkpoint, Participant, Quiz, Turn
from quiz.rules import actions as a
from quiz.rules import clock, people
from quiz.rules.state import ABSENT, GROUPS, Phase, Play, State
from quiz.silent import storing
from quiz.silent.reporting import report_turn
from quiz.surroundings import Surroundings
from tables import services as tables
from tables.rules import Action, Context, Milliseconds
from tables.snapshots import Snapshot


def record(snapshot: Snapshot, action: Action, context: Context, after: State) -> None:
    before: State = snapshot.state
    around: Surroundings = snapshot.surroundings
    quiz = around.quiz
    for seat, move in action.moves if isinstance(action, a.Pretend) else [(context.seat, action)]:
        if seat is not None:
            storing.gather(after, around, seat, move)
    if after.depth > before.depth:
        stopped = clock.checkpoint(before.play, context.now, before.constants.least_back_ms)
        kept = msgspec.json.decode(msgspec.json.encode(stopped))
        Checkpoint.objects.create(quiz_id=quiz, depth=before.depth, play=kept)
    elif after.depth < before.depth:
        Checkpoint.objects.filter(quiz=quiz, depth=after.depth).delete()

    if after.play.finished > before.play.finished:
        _store_turn(around, after.play)
    elif after.play.finished < before.play.finished:
        Turn.objects.filter(quiz=quiz, number=before.play.finished).delete()
    if after.play.finished != before.play.finished:
        _follow_turn(snapshot, after.play)
        hub.nudge(f"marks.{snapshot.table.course_id}")

    ended = after.play.phase is Phase.OVER
    if ended != (before.play.phase is Phase.OVER):
        Quiz.objects.filter(pk=quiz).update(ended_at=timezone.now() if ended else None)
        hub.nudge(f"quizzes.{snapshot.table.course_id}")
        if not around.rehearsal:
            hub.nudge(news.of_class(snapshot.table.course_id))

    if isinstance(action, a.Arrive) and context.seat is not None:
        Participant.objects.filter(quiz=quiz, number=context.seat).update(present=True)
    elif isinstance(action, a.Regroup):
        Participant.objects.filter(quiz=quiz, number=action.seat).update(group=action.group)
        tables.refresh(snapshot.table.pk)
    elif after.roll != before.roll:
        _note_who_left(snapshot, after, context.now)
        if _changes_attendance(action, before):
            _store_roll(snapshot, after.roll)
    ruling = action.ruling if isinstance(action, a.ReviseCard) else action
    if isinstance(ruling, a.RuleOnClue) and not around.rehearsal:
        vetting.remember(around.cards[after.play.current.term], ruling.word, ruling.allowed)


def _follow_turn(snapshot: Snapshot, play: Play) -> None:
    """It has ended, or its end has been undone."""
    around: Surroundings = snapshot.surroundings
    was_finished = snapshot.state.play.finished
    storing.write(around)
    if play.finished < was_finished or storing.judge_guesses(around.cards[play.current.term].pk):
        tables.refresh(snapshot.table.pk)  # Screens get the verdicts from the surroundings.
    if not around.rehearsal:
        report_turn.enqueue(around.quiz, max(play.finished, was_finished))


def _changes_attendance(action: Action, before: State) -> bool:
    if isinstance(action, a.Reseat):
        # Whoever played keeps the mark, should they be put back on the roster.
        return not people.has_begun(before.play)
    return not isinstance(action, a.NewDay | a.Recounted)


def _note_who_left(snapshot: Snapshot, after: State, now: Milliseconds) -> None:
    were_here = (seat for group in GROUPS for seat in snapshot.state.present(group))
    left = [seat for seat in were_here if after.group_of(seat) is None]
    everyone = Participant.objects.filter(quiz=snapshot.surroundings.quiz)
    everyone.filter(number__in=left).update(unticked_at=now)


def _store_turn(around: Surroundings, play: Play) -> None:
    turn = play.current
    first, second = (around.people[seat].pk for seat in turn.askers)
    Turn.objects.create(
        quiz_id=around.quiz,
        number=play.finished,
        term_id=around.cards[turn.term].pk,
        asking_group=turn.group,
        first_asker_id=first,
        second_asker_id=second,
        guesser_id=None if turn.guesser is None else around.people[turn.guesser].pk,
        guesser_group=turn.guesser_group,
        words_heard=len(turn.heard),
        clues=[*turn.heard, *turn.unread],
        missed_by=list(turn.out),
    )


def _store_roll(snapshot: Snapshot, roll: str) -> None:
    around: Surroundings = snapshot.surroundings
    pairs = enumerate(zip_longest(snapshot.state.roll, roll, fillvalue=ABSENT))
    changed = {seat: mark for seat, (was, mark) in pairs if mark != was}
    everyone = Participant.objects.filter(quiz=around.quiz)
    if gone := [seat for seat, mark in changed.items() if mark == ABSENT]:
        everyone.filter(number__in=gone).update(present=False)
    for group in GROUPS:
        if come := [seat for seat, mark in changed.items() if mark == str(group)]:
            everyone.filter(number__in=come).update(present=True, group=group)
            if any(around.people[seat].group != group for seat in come):
                tables.refresh(snapshot.table.pk)
