"""The kinds of activity. An app registers its own in its `navigation.py`, or as it gets ready."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts import switches
from accounts.courses.models import Course, Place
from accounts.ledger.models import Reason
from accounts.models import User
from classroom.activities.models import Activity, Policy


class Part(NamedTuple):
    """A piece of a page that a kind draws. The template gets the values as `part`."""

    template: str
    values: dict[str, Any]


class Material(NamedTuple):
    """By their ids in the course."""

    terms: list[int]
    questions: list[int]


class Kind:
    key: ClassVar[str]
    # In the plural, as the gradebook lists it.
    title: ClassVar[str | Promise]
    order: ClassVar[int] = 50
    # The page that makes one takes the course's id. See `forms.ActivityForm`.
    new_url_name: ClassVar[str] = ""
    new_label: ClassVar[str | Promise] = ""
    # The switch that hides it.
    switch: ClassVar[str] = ""
    # Whether that page takes `?again=<activity id>`, to repeat one with other sections.
    repeats: ClassVar[bool] = False
    # Whether it takes `?question=<id>`, many times, to start with those of the bank.
    takes_questions: ClassVar[bool] = False
    # One that is not stays out of the gradebook, and may still pay.
    is_marked: ClassVar[bool] = True
    # Until the teacher chooses.
    weight: ClassVar[int] = 0
    policy: ClassVar[Policy] = Policy.MEAN
    pays_as: ClassVar[Reason] = Reason.ANSWER

    def url(self, activity: Activity) -> str:
        """A draft's form, or else its page: the console for staff, and their own for a student."""
        raise NotImplementedError

    def marks_url(self, activity: Activity) -> str:
        """Where the gradebook sends a teacher to look into it, or to close it."""
        return self.url(activity)

    def begin(self, activity: Activity, teacher: User) -> None:
        """A draft is being opened. Refusing leaves it a draft."""

    def follow_visitor(self, activity: Activity, place: Place, teacher: User) -> None:
        """The place has been let in to an open activity, or sent back."""

    def discard(self, activity: Activity) -> None:
        """It is about to be deleted, with the rows that point to it. Refusing keeps it."""

    def withheld(self, course: Course) -> Iterable[int]:
        """The bank's questions whose keys may not be shown yet, as a draft's or an open one's.

        They stay out of everybody's practice, and so does how anybody did on them.
        """
        return ()

    def material(self, activity: Activity) -> Material:
        """What it asked, for a make-up to ask too."""
        return Material([], [])

    def details(self, activities: Sequence[Activity], user: User) -> dict[int, Part]:
        """By activity: what the staff's list shows in place of a plain link to `url`."""
        return {}

    def workings(self, place: Place) -> dict[int, Part]:
        """By activity: how the place's mark is reached. One that is still open is provisional."""
        return {}


_kinds: dict[str, Kind] = {}


def register(kind: type[Kind]) -> type[Kind]:
    _kinds[kind.key] = kind()
    return kind


def kind_of(key: str) -> Kind:
    return _kinds[key]


def all_kinds() -> list[Kind]:
    return sorted(_kinds.values(), key=lambda kind: (kind.order, kind.key))


def kinds_for(user: User, course: Course) -> list[Kind]:
    off = switches.off_for(user, course)
    return [kind for kind in all_kinds() if kind.switch not in off]


def marked_kinds() -> list[Kind]:
    return [kind for kind in all_kinds() if kind.is_marked]


@register
class Elsewhere(Kind):
    """It has columns by hand, and no activities."""

    key = "other"
    title = _("Work done elsewhere")
    order = 90
