"""What a teacher changes once students have it. Marks and credits follow each change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.courses.models import Place
from accounts.courses.services import changes
from accounts.models import User
from classroom.activities import services as activities
from classroom.bank import services as bank
from refusals import Malformed, Refused, gettext_noop
from study.homework import timing
from study.homework.models import Homework, Item
from study.homework.services import closing
from study.homework.services.planning import record, require_plausible


def extend(
    *, homework: Homework, teacher: User, place: Place, until: datetime | None, more_attempts: int
) -> None:
    """Replaces whatever the student had been given."""
    require_plausible(until)
    if until and until <= homework.due:
        raise Malformed("bad_dates", gettext_noop("That is no later than everybody's date."))
    with _correcting(homework):
        given = {"until": until, "more_attempts": more_attempts}
        extension, _new = homework.extensions.update_or_create(place=place, defaults=given)
        allowed = timing.allowance(homework, extension)
        if more_attempts and allowed.closes <= timezone.now():
            message = gettext_noop("It has closed, so another attempt needs a later date too.")
            raise Malformed("bad_dates", message)
        record(
            homework, teacher, "homework.extend", place=place.pk, until=until, count=more_attempts
        )
        closing.set_alarms(homework, allowed.due, allowed.closes)


def settle(*, item: Item, teacher: User, text: str, right: bool) -> None:
    """Accepts a close answer or turns it down, here and in the bank."""
    with _correcting(homework := item.homework):
        item.refresh_from_db(fields=["stored"])
        settled = bank.settle(
            course=homework.course,
            teacher=teacher,
            question_id=item.source_id,
            copy=item.content,
            text=text,
            right=right,
        )
        item.stored = msgspec.to_builtins(settled)
        item.save(update_fields=["stored"])
        record(homework, teacher, "homework.settle", question=item.number)


def set_void(*, item: Item, teacher: User, void: bool) -> None:
    with _correcting(item.homework):
        item.void = void
        item.save(update_fields=["void"])
        record(item.homework, teacher, "homework.void", question=item.number, void=void)


@contextmanager
def _correcting(homework: Homework) -> Iterator[None]:
    with transaction.atomic():
        changes.hold(homework.course)
        changes.require_active(homework.course)
        activities.hold(homework.activity)
        if homework.activity.is_draft:
            raise Refused("draft", gettext_noop("That activity has not been opened yet."))
        yield
        closing.follow_clock(homework)
