"""Finds each app's `privacy.py` and calls its `export`, `erase` and `erase_course`."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db import transaction

from accounts import heavy
from accounts.courses.models import Course
from accounts.hooks import modules_named
from accounts.models import Role, User
from live import hub
from refusals import Refused, gettext_noop


def export(user: User) -> dict[str, Any]:
    return {app: export(user) for app, export in _hooks("export")}


@transaction.atomic
def delete_account(user: User) -> None:
    """Games go first and the ledger last, so that stakes come home before the wallet closes."""
    admins = User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True)
    if list(admins) == [user]:
        message = gettext_noop("You are the only admin. Make somebody else an admin first.")
        raise Refused("last_admin", message)
    for _, erase in reversed(list(_hooks("erase"))):
        erase(user)
    heavy.forget()
    hub.recheck_access(user.pk)
    User.objects.filter(pk=user.pk).delete()


@transaction.atomic
def erase_course(course: Course) -> None:
    """Has every app forget the course. The caller then deletes it."""
    for _, erase in reversed(list(_hooks("erase_course"))):
        erase(course)
    heavy.forget()


def _hooks(name: str) -> Iterator[tuple[str, Callable[[Any], Any]]]:
    for app, module in modules_named("privacy").items():
        if hook := getattr(module, name, None):
            yield app, hook
