from django.db.models import Count, Q, QuerySet

from accounts.courses.models import Course
from accounts.courses.queries import courses_of, sections_among, teaches
from accounts.models import User
from classroom.bank.queries import withheld
from classroom.terms.queries import topics_open_throughout
from modulopoly import cards, from_bank
from modulopoly import edition as data
from modulopoly.models import Audience, Edition, Question
from refusals import Forbidden, gettext_noop
from tables.models import Table
from tables.queries import rooms_for

ROOMS_SHOWN = 12


def playable_by(user: User) -> QuerySet[Edition]:
    return Edition.objects.filter(
        Q(audience=Audience.SITE)
        | Q(audience=Audience.COURSE, course__in=courses_of(user))
        | Q(course__in=user.courses_taught.all())
    ).select_related("course")


def rooms_in(course: Course, user: User) -> QuerySet[Table]:
    """The open tables on the course's editions, those that still gather first."""
    editions = list(course.editions.values_list("pk", flat=True))
    rooms = rooms_for(user).filter(game="modulopoly", options__edition__in=editions)
    return rooms.order_by("-status", "-created_at")[:ROOMS_SHOWN]


def editions_in(course: Course, user: User) -> QuerySet[Edition]:
    """Each has `size`, its number of questions, and `open_size`, those that games may ask."""
    written = Q(questions__term=None, questions__banked=None)
    banked = Q(questions__banked__in=from_bank.candidates(course).values("pk"))
    listed = written | banked | Q(questions__term__removed=False)
    opened = topics_open_throughout(course, sections_among(course, [user.pk]))
    filed = Q(questions__topic=None) | Q(questions__topic__in=opened)
    free = from_bank.candidates(course).filter(topic__in=opened).exclude(pk__in=withheld(course))
    is_open = (
        (written & filed)
        | Q(questions__term__topic__in=opened)
        | Q(questions__banked__in=free.values("pk"))
    )
    return (
        playable_by(user)
        .filter(course=course)
        .annotate(
            size=Count("questions", filter=listed),
            open_size=Count("questions", filter=listed & is_open),
        )
        .order_by("pk")
    )


def readable_rows(edition: Edition, user: User, *, closed_too: bool) -> QuerySet[Question]:
    """The questions that the user may read with their answers. Closed ones are for teachers."""
    is_teacher = teaches(user, edition.course)
    if not (is_teacher or edition.downloadable):
        why = gettext_noop("Only the course's teachers may download this edition.")
        raise Forbidden("not_downloadable", why)
    sections = sections_among(edition.course, [user.pk])
    return cards.rows_of(edition, closed_too=closed_too and is_teacher, sections=sections)


def cards_for(user: User, course: Course, rows: QuerySet[Question]) -> list[cards.Card]:
    return cards.make(course, rows, sections_among(course, [user.pk]))


def whole(edition: Edition, user: User, *, closed_too: bool) -> data.Edition:
    """The edition as the user may have it in a file or a box."""
    deck = cards_for(user, edition.course, readable_rows(edition, user, closed_too=closed_too))
    return data.Edition(
        name=edition.name,
        language=edition.language,  # type: ignore[arg-type]
        board=edition.board,
        chance=edition.chance,
        questions=tuple(card.face for card in deck),
    )
