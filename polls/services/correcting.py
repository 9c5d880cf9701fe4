"""Corrections, in class or after it. Marks, credits and points follow each one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from accounts.courses.services.changes import require_active
from accounts.models import User
from accounts.moderation import log
from classroom.bank import services as bank
from classroom.bank.content import Reply, key_in_words, rekeyed
from polls import queries, standings
from polls.models import Poll, PollQuestion
from polls.rules.actions import Rescore
from polls.services import closing
from tables.dealer import dealing


def change_key(*, question: PollQuestion, teacher: User, key: Reply) -> None:
    """`key` names choices by where the class saw them. The bank's question stays as it is."""
    with _correcting(question.poll, teacher, "poll.key", question) as noted:
        noted["before"] = key_in_words(question.content)
        question.content = rekeyed(question.content, key, question.seed)
        noted["after"] = key_in_words(question.content)


def set_void(*, question: PollQuestion, teacher: User, void: bool) -> None:
    with _correcting(question.poll, teacher, "poll.void", question) as noted:
        question.void = noted["void"] = void


def settle(*, question: PollQuestion, teacher: User, text: str, right: bool) -> None:
    """Accepts a close answer, or turns it down. Unless it is a rehearsal, the bank remembers."""
    poll = question.poll
    with _correcting(poll, teacher, "poll.settle", question):
        question.content = bank.settle(
            course=poll.course,
            teacher=teacher,
            question_id=None if poll.rehearsal else question.source_id,
            copy=question.content,
            text=text,
            right=right,
        )


def set_marking(*, poll: Poll, teacher: User, marking: str) -> None:
    with _correcting(poll, teacher, "poll.marking"):
        Poll.objects.filter(pk=poll.pk).update(marking=marking)


@contextmanager
def _correcting(
    poll: Poll, teacher: User, action: str, question: PollQuestion | None = None
) -> Iterator[dict[str, Any]]:
    """Gives what the staff log will say. `question` is read afresh, and saved."""
    require_active(poll.course)
    noted: dict[str, Any] = {}
    with dealing(queries.table_of(poll)) as dealer:
        if question:
            question.refresh_from_db()
        yield noted
        if question:
            question.save()
            asked = [each.question for each in dealer.snapshot.state.asked]
            noted["question"] = (
                asked.index(question.number) + 1 if question.number in asked else None
            )
        dealer.reread()
        state, around = dealer.snapshot.state, dealer.snapshot.surroundings
        if (points := standings.recount(state, around)) != state.points:
            dealer.play(Rescore(points), dealer.context(by_host=True))
        closing.follow_state(around.poll, state)
        if not poll.rehearsal:
            subject = f"activity:{poll.activity_id}"
            log.record(
                actor=teacher, action=action, course=poll.course, subject=subject, data=noted
            )
