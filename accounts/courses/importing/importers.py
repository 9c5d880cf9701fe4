from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import Promise

from accounts import heavy
from accounts.courses.importing.plans import Answers, Plan
from accounts.courses.models import Course, Upload
from accounts.courses.services.changes import hold
from accounts.models import User
from accounts.moderation import log
from documents.tabular import Choice, Field
from live import bulk
from live.database import one_moment
from refusals import Refused, gettext_noop


class Comparison(NamedTuple):
    read: Any
    plan: Plan[Any]
    # Of the rows that the plan was made from.
    digests: list[str]


@dataclass(frozen=True)
class Importer:
    kind: str
    title: str | Promise
    help: str | Promise
    # Two lines to show in the empty box for pasted text.
    example: str | Promise
    fields: Sequence[Field]
    # Takes the content, the file's name and a `Choice`; and `sections`, if it has them.
    read: Callable[..., Any]
    plan: Callable[[Course, Any], Plan[Any]]
    # Takes the plan and whether to remove what the file lacks.
    apply: Callable[[Course, Plan[Any], bool], None]
    # Shows the lines of a plan, and what `summary` says of it.
    template: str
    summary: Callable[[Plan[Any]], Any]
    # The names of its routes: the list, its upload, its preview, and a new course's next step.
    list_page: str
    upload_page: str
    preview_page: str
    next_page: str
    # All that `plan` reads. While those rows stay the same, saving need not plan again.
    rows: Callable[[Course], Sequence[QuerySet[Any]]] | None = None
    has_sections: bool = False
    # Whether the page that makes a course asks for it.
    with_new_course: bool = True

    def compare(
        self,
        *,
        course: Course,
        teacher: User,
        content: bytes,
        name: str,
        choice: Choice,
        sections: Sequence[str] | None = None,
    ) -> Comparison:
        """Reads the file and plans its import, as heavy work.

        `sections` are the names in it that are sections, if the teacher has said.
        """
        read = partial(self.read, sections=sections) if self.has_sections else self.read
        steps = (read, self.plan, self.rows)
        return heavy.run(teacher, _compare, *steps, course, content, name, choice)

    def save(
        self,
        *,
        course: Course,
        teacher: User,
        read: Any,
        remove_missing: bool,
        seen: str = "",
        answers: Answers | None = None,
        compared: Comparison | None = None,
    ) -> Plan[Any]:
        """`seen` is the fingerprint of the plan that the teacher has agreed to."""
        with transaction.atomic():
            hold(course)
            if compared and self.rows and compared.digests == _digests(self.rows(course)):
                plan = compared.plan
            else:
                plan = self.plan(course, read)
            if seen and seen != plan.fingerprint:
                message = gettext_noop("The course has changed since that preview. Look again.")
                raise Refused("preview_stale", message)
            plan = plan.settled(answers or {})
            self.apply(course, plan, remove_missing)
            counts = {status: len(lines) for status, lines in plan.by_status.items()}
            counts["removed"] = len(plan.missing) if remove_missing else 0
            log.record(actor=teacher, action=f"{self.kind}.import", course=course, data=counts)
        return plan


def _compare(
    read: Callable[[bytes, str, Choice], Any],
    plan: Callable[[Course, Any], Plan[Any]],
    rows: Callable[[Course], Sequence[QuerySet[Any]]] | None,
    course: Course,
    content: bytes,
    name: str,
    choice: Choice,
) -> Comparison:
    found = read(content, name, choice)
    with one_moment():
        comparison = Comparison(found, plan(course, found), _digests(rows(course) if rows else ()))
    _ = comparison.plan.fingerprint, comparison.plan.by_status  # Worked out here, and kept.
    return comparison


def _digests(rows: Sequence[QuerySet[Any]]) -> list[str]:
    return [bulk.digest(each) for each in rows]


# By kind, in the order in which a new course is led through them.
IMPORTERS: dict[str, Importer] = {}


def preview_url(upload: Upload) -> str:
    return reverse(IMPORTERS[upload.kind].preview_page, args=[upload.course_id, upload.pk])


def register(importer: Importer) -> None:
    """Call from the app's `navigation.py`."""
    IMPORTERS[importer.kind] = importer
