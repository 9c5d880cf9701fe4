import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.courses import identity, resets
from accounts.courses.models import LONGEST_SECTION, Claim, Course, Place, Post, Section
from accounts.courses.reach import EVERYTHING, Reach, sections_within, staff_of
from accounts.models import Role, User
from documents.text import fold, one_line
from refusals import Forbidden, Malformed, gettext_noop

ACCOUNTS_FOR_AN_ID = 4
RIVALS_SHOWN = 6


class NoSuchSection(Malformed):
    def __init__(self, name: str) -> None:
        message = gettext_noop("You have no section called “%(name)s”.")
        super().__init__("no_such_section", message, name=name[:LONGEST_SECTION])


def courses_of(user: User) -> QuerySet[Course]:
    """Those in which the user is on the staff or holds a place."""
    places = Place.objects.filter(user=user, removed=False)
    return Course.objects.filter(
        Q(pk__in=user.courses_taught.values("pk"))
        | Q(pk__in=user.posts.values("course"))
        | Q(pk__in=places.values("course"))
    )


def teaches(user: User, course: Course) -> bool:
    """The whole of it. For assistants and the teachers of some sections, see `reach_of`."""
    return course.teachers.filter(pk=user.pk).exists()


def place_of(user: User, course: Course) -> Place | None:
    return course.places.filter(user=user, removed=False).first()


def roster(course: Course) -> QuerySet[Place]:
    return course.places.filter(removed=False).order_by("pk")


def sections_of(course: Course, within: Reach = EVERYTHING) -> list[Section]:
    """Lab 2 comes before lab 10."""
    return sorted(sections_within(within, course), key=lambda section: name_order(section.name))


def name_order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), fold(name))


def sections_named(
    course: Course, names: Iterable[str], within: Reach = EVERYTHING
) -> list[Section]:
    """Whatever the case. Refuses a name that no section within reach has."""
    known = {section.name.casefold(): section for section in sections_within(within, course)}
    found = []
    for name in map(one_line, names):
        if name.casefold() not in known:
            raise NoSuchSection(name)
        found.append(known[name.casefold()])
    return list(dict.fromkeys(found))


def section_to_join(course: Course, name: str | None, within: Reach) -> Section | None:
    """Where somebody of that reach may put a student, which is never beyond it."""
    if name is not None:
        return sections_named(course, [name], within)[0]
    require_whole(within)
    return None


def require_whole(reach: Reach) -> None:
    if reach.is_limited:
        raise Forbidden("section_needed", gettext_noop("Choose one of your sections."))


def teachers_of(place: Place) -> QuerySet[User]:
    """The course's, and those of the student's section."""
    staff = staff_of(place.course).items()
    own = [pk for pk, reach in staff if reach.sees_marks and reach.covers(place.section_id)]
    return User.objects.filter(pk__in=own).order_by("pk")


def posts_of(course: Course) -> QuerySet[Post]:
    return course.posts.select_related("user").prefetch_related("sections").order_by("pk")


def sections_among(course: Course, user_ids: Collection[int]) -> list[int]:
    """The sections that these people stand for: the students' or, with no student, the staff's.

    Empty, which means the whole course, if one of them is in no section.
    """
    staff = staff_of(course)
    if others := set(user_ids) - staff.keys():
        own = list(roster(course).filter(user__in=others).values_list("section", flat=True))
        return [] if len(own) < len(others) or None in own else sorted(set(filter(None, own)))
    every = course.sections.values_list("pk", flat=True)
    return sorted(pk for pk in every if any(staff[user_id].covers(pk) for user_id in user_ids))


def head_count(course: Course, within: Reach = EVERYTHING) -> dict[str, int]:
    return count_of(within.narrow(roster(course)))


def count_of(places: QuerySet[Place]) -> dict[str, int]:
    return places.aggregate(
        students=Count("pk"),
        joined=Count("user"),
        group_0=Count("pk", filter=Q(group=0)),
        group_1=Count("pk", filter=Q(group=1)),
        no_group=Count("pk", filter=Q(group=None)),
    )


def places_known_by(typed: str) -> QuerySet[Place]:
    """In any course, those with that ID or e-mail address."""
    typed = one_line(typed)
    if "@" in typed:
        return Place.objects.filter(email_key=identity.email_key(typed))
    return Place.objects.filter(id_key=identity.id_key(typed)).exclude(id_key="")


def accounts_known_by(typed: str) -> list[User]:
    """The students who hold a place with that ID or e-mail address, then those who claim one."""
    places = places_known_by(typed)
    held = places.filter(user__role=Role.STUDENT)
    claimed = Claim.objects.filter(place__in=places, user__role=Role.STUDENT)
    found = [
        row.user
        for rows in (held, claimed)
        for row in rows.select_related("user").order_by("pk")[: 4 * ACCOUNTS_FOR_AN_ID]
        if row.user
    ]
    return list(dict.fromkeys(found))[:ACCOUNTS_FOR_AN_ID]


def may_reset_password(teacher: User, user: User) -> bool:
    return resets.obstacle_for(teacher, user) is None


def left_with_a_username(course: Course) -> QuerySet[Place]:
    """The places whose holders have no other, and so sign in by ID only while this one lasts."""
    elsewhere = Place.objects.filter(user=OuterRef("user")).exclude(course=course)
    held = course.places.filter(~Exists(elsewhere), user__role=Role.STUDENT)
    return held.select_related("user").order_by("pk")


def claims_within(course: Course, within: Reach) -> QuerySet[Claim]:
    return within.narrow(course.claims.all(), by="place__section")


def waiting_claims(course: Course, within: Reach = EVERYTHING) -> QuerySet[Claim]:
    claims = claims_within(course, within).filter(place__removed=False, turned_down=False)
    return claims.select_related("place__user", "user").order_by("pk")


def stray_claims(course: Course, within: Reach = EVERYTHING) -> QuerySet[Claim]:
    """Those that name no line of the roster."""
    return claims_within(course, within).filter(place=None, turned_down=False).order_by("pk")


@dataclass(frozen=True)
class Dispute:
    place: Place
    claims: list[Claim]

    @property
    def shown(self) -> list[Claim]:
        return sorted(self.claims, key=lambda claim: not claim.in_room)[:RIVALS_SHOWN]


def sorted_claims(course: Course, within: Reach = EVERYTHING) -> tuple[list[Claim], list[Dispute]]:
    """The claims that nobody contests, and the places that more than one person wants."""
    by_place: dict[Place, list[Claim]] = defaultdict(list)
    for claim in waiting_claims(course, within):
        assert claim.place
        by_place[claim.place].append(claim)
    plain, disputes = [], []
    for place, claims in by_place.items():
        if len(claims) == 1 and place.user_id is None:
            plain.append(claims[0])
        else:
            disputes.append(Dispute(place, claims))
    return plain, disputes


def search(places: Iterable[Place], sought: str) -> list[Place]:
    """By any part of the name, ID or e-mail address, whatever the case and accents."""
    parts, key = fold(sought).split(), identity.id_key(sought)
    return [
        place
        for place in places
        if (key and key == place.id_key)
        or all(part in fold(f"{place.name} {place.national_id} {place.email}") for part in parts)
    ]


def names_in(course_id: int, user_ids: Iterable[int | None]) -> dict[int | None, str]:
    """Their names on its roster, which are for the course's people alone."""
    own = Place.objects.filter(course=course_id, user__in=[each for each in user_ids if each])
    return dict(own.values_list("user", "name"))
