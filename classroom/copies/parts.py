"""What an app's `carrying.py` is written with. It has a `Packed`, `pack`, `unpack` and maybe
`check`, which does the slow checking of a file's part, away from the write lock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Model
from msgspec import Struct

from accounts.courses.models import Course
from accounts.models import User
from live import bulk
from refusals import Malformed, gettext_noop

Row = TypeVar("Row", bound=Model)


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Files keep these, so a field is only ever added, and with a default."""


class Arrival:
    """The new course as it is filled. Parts name each other's rows by their ids in the old one."""

    def __init__(self, course: Course, teacher: User, weeks: int) -> None:
        self.course, self.teacher, self.later_by = course, teacher, timedelta(weeks=weeks)
        self._rows: dict[type[Model], dict[int, Any]] = defaultdict(dict)

    def save(self, rows: Sequence[tuple[int, Model]]) -> None:
        """Rows of one model, each with its old id."""
        self.know(rows)
        bulk.insert([row for _, row in rows])

    def know(self, rows: Iterable[tuple[int, Model]]) -> None:
        for old_id, row in rows:
            if self._rows[type(row)].setdefault(old_id, row) is not row:
                raise contradictory()

    def find(self, model: type[Row], old_id: int) -> Row:
        if old_id not in self._rows[model]:
            raise contradictory()
        return self._rows[model][old_id]

    def find_if_any(self, model: type[Row], old_id: int | None) -> Row | None:
        return None if old_id is None else self.find(model, old_id)

    def all_of(self, model: type[Row]) -> dict[int, Row]:
        return self._rows[model]


def contradictory() -> Malformed:
    message = gettext_noop("The course's file is damaged: its parts do not fit together.")
    return Malformed("bad_file", message)
