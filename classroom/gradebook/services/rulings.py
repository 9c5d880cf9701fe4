"""Setting cells by hand. Credits follow what was played, so a ruling moves none."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.courses.models import Place
from accounts.models import User
from classroom.activities import news
from classroom.activities.models import Column
from classroom.activities.services import stated
from classroom.gradebook.models import Ruling, Standing
from classroom.gradebook.scope import places_of
from classroom.gradebook.services.columns import hold, record
from classroom.gradebook.typed import Given
from classroom.marking import TOP_MARK
from refusals import Malformed, gettext_noop


@transaction.atomic
def rule(
    *, column: Column, teacher: User, place: Place, given: Given | None, reason: str = ""
) -> bool:
    """With nothing `given`, the cell has what the activities give. False if nothing changed."""
    reason, before = _set(column, teacher, {place.pk: given}, reason)
    if before:
        change = {"before": _logged(before[place.pk]), "after": _logged(given)}
        record(column, teacher, "marks.rule", reason, place=place.pk, **change)
    return bool(before)


@transaction.atomic
def enter(
    *, column: Column, teacher: User, cells: Mapping[int, Given | None], reason: str = ""
) -> int:
    """As `rule`, by place. The others are left alone. Gives how many have changed."""
    reason, before = _set(column, teacher, cells, reason)
    if before:
        record(column, teacher, "marks.enter", reason, places=sorted(before))
    return len(before)


def _set(
    column: Column, teacher: User, cells: Mapping[int, Given | None], reason: str
) -> tuple[str, dict[int, Given | None]]:
    """Gives the reason as it is stored, and what the cells that have changed had before."""
    needs_reason = not column.by_hand and any(cells.values())
    reason = stated(reason) if needs_reason or reason.strip() else ""
    for each in filter(None, cells.values()):
        _require_sound(each)
    hold(column)
    if places_of(teacher, column.course).filter(pk__in=cells).count() < len(cells):
        raise Malformed("no_such_student", gettext_noop("That student is not on the roster."))
    stored = {each.place_id: each for each in column.rulings.filter(place__in=cells)}
    before, fresh = {}, []
    for place, given in cells.items():
        was = stored.get(place)
        had = Given(Standing(was.standing), was.value) if was else None
        if had != given or (was and reason and was.reason != reason):
            before[place] = had
            if given:
                fresh.append(
                    Ruling(column=column, place_id=place, reason=reason, **given._asdict())
                )
    column.rulings.filter(place__in=before).delete()
    Ruling.objects.bulk_create(fresh)
    if before:
        news.announce_marks(column.course, [column.pk], list(before))
    return reason, before


def _require_sound(given: Given) -> None:
    standing, value = given
    in_range = value is not None and 0 <= value <= TOP_MARK and value == round(value, 2)
    if not (in_range if standing == Standing.MARK else value is None):
        message = gettext_noop("A mark goes from 0 to %(top)s, with at most two decimals.")
        raise Malformed("mark_out_of_range", message, top=TOP_MARK)


def _logged(given: Given | None) -> Any:
    return given and (given.standing if given.value is None else given.value)
