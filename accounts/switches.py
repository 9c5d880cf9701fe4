"""What a school or a course has switched off. An app adds its own switch in `navigation.py`."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db import transaction
from django.dispatch import Signal
from django.http import Http404, HttpRequest
from django.utils.functional import Promise

from accounts.courses.models import Course
from accounts.models import SiteSettings, User
from accounts.moderation import log


class Switch(NamedTuple):
    key: str
    # With none, nobody sets it: it is off when all its parts are.
    label: str | Promise = ""
    parts: tuple[str, ...] = ()
    # The package whose routes go with it.
    package: str = ""


# Sent after the commit, with the `course` whose switches have changed, or None for the site's.
switched = Signal()

_switches: dict[str, Switch] = {}


def add(switch: Switch) -> None:
    _switches[switch.key] = switch


def choices() -> list[tuple[str, str | Promise]]:
    return sorted(
        ((s.key, s.label) for s in _switches.values() if s.label), key=lambda s: str(s[1])
    )


def off_on_the_site() -> set[str]:
    return _with_consequences(SiteSettings.load().switched_off)


def off_in(course: Course) -> set[str]:
    return _with_consequences([*SiteSettings.load().switched_off, *course.switched_off])


def off_for(user: Any, course: Course | None = None) -> set[str]:
    """A student of several courses gets the strictest, everywhere on the site."""
    off = [*SiteSettings.load().switched_off, *(course.switched_off if course else ())]
    if user.is_authenticated:
        own = Course.objects.filter(archived=False, places__user=user, places__removed=False)
        off += [key for keys in own.values_list("switched_off", flat=True) for key in keys]
    return _with_consequences(off)


def require_on(module: str, request: HttpRequest, course: Course | None) -> None:
    """For a view of that module. What is off is not there."""
    package = module.partition(".")[0]
    own = {switch.key for switch in _switches.values() if switch.package == package}
    if own and own & off_for(request.user, course):
        raise Http404


@transaction.atomic
def set_for_course(*, course: Course, teacher: User, off: Collection[str]) -> None:
    course.switched_off = sorted(off)
    course.save(update_fields=["switched_off"])
    log.record(actor=teacher, action="course.switches", course=course)
    announce(course)


def announce(course: Course | None) -> None:
    transaction.on_commit(lambda: switched.send(Switch, course=course))


def _with_consequences(keys: Collection[str]) -> set[str]:
    off = set(keys)
    off.update(part for key in keys if key in _switches for part in _switches[key].parts)
    return off | {key for key, each in _switches.items() if each.parts and off >= set(each.parts)}
