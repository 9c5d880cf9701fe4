"""What the platform's list would change in the roster, and how much of that is certain."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from accounts.courses import identity
from accounts.courses.importing import pairing
from accounts.courses.importing.plans import Candidate, Doubt, Line, Plan, updated
from accounts.courses.importing.roster import LABELS
from accounts.courses.models import Place
from accounts.courses.reach import staff_of
from accounts.courses.roster_file import group_of
from campus.models import Connection, Identity, Member


@dataclass(frozen=True)
class Review(Plan[Place]):
    # One for each line.
    members: Sequence[Member] = ()
    # The numbers of the lines that need no teacher.
    certain: frozenset[int] = frozenset()

    @cached_property
    def fingerprint(self) -> str:
        told = [(each.pk, each.name, each.email, each.national_id) for each in self.members]
        return hashlib.sha256(ascii([super().fingerprint, told]).encode()).hexdigest()

    @property
    def to_look_at(self) -> int:
        return len(self.lines) - len(self.certain) + len(self.missing)


def review(connection: Connection) -> Review:
    return _Reviewing(connection).result()


class _Reviewing:
    def __init__(self, connection: Connection) -> None:
        self.course = course = connection.course
        self.places = course.places.select_related("user").order_by("pk").in_bulk()
        self.everyone = list(connection.members.order_by("pk"))
        self.paired = {each.place_id: each for each in self.everyone if each.place_id}
        self.ids = {place.id_key for place in self.places.values()}
        linked = Identity.objects.filter(issuer=connection.platform.issuer)
        # Some platforms list as a learner a colleague who does not edit the course.
        self.staff = set(linked.filter(user__in=staff_of(course)).values_list("subject", flat=True))
        holders = linked.filter(user__places__course=course)
        self.held = dict(holders.values_list("subject", "user__places"))

    def result(self) -> Review:
        members = [each for each in self.everyone if self._is_shown(each)]
        known = {each.pk: place for each in members if (place := self._place_of(each))}
        taken = {pk for pk, member in self.paired.items() if member.is_listed}
        taken |= {place.pk for place in known.values()}
        free = [place for pk, place in self.places.items() if pk not in taken]
        strangers = [each for each in members if each.pk not in known]
        found = pairing.pair([*map(_on_roster, free)], [*map(_as_told, strangers)])
        pairings = {each.pk: one for each, one in zip(strangers, found, strict=True)}

        lines, doubts, certain = [], [], set()
        for number, member in enumerate(members):
            if place := known.get(member.pk):
                is_news = member.is_changed or not member.place_id
                lines.append(self._line(place, member) if is_news else Line(place))
                is_certain = lines[-1].status == "unchanged" or not member.place_id
                is_certain &= not lines[-1].returns and not self._overwrites(lines[-1])
            else:
                partner, offered, presumed_new = pairings[member.pk]
                if partner is not None and self._may_presume(free[partner], member):
                    lines.append(self._line(free[partner], member))
                    is_certain = not lines[-1].returns and not self._overwrites(lines[-1])
                else:
                    offered = offered if partner is None else (partner,)
                    candidates = [Candidate(free[n], self._line(free[n], member)) for n in offered]
                    lines.append(Line(self._new_place(member)))
                    if candidates:
                        doubts.append(Doubt(number, _described(member), candidates, presumed_new))
                    is_certain = not candidates and not member.is_disputed
            if is_certain:
                certain.add(number)
        return Review(lines, self._leavers(doubts), [], doubts, (), members, frozenset(certain))

    def _is_shown(self, member: Member) -> bool:
        """Somebody whom the teacher has taken off the roster stays off."""
        if not member.is_listed or member.subject in self.staff:
            return False
        return not member.place_id or member.is_changed or not self.places[member.place_id].removed

    def _place_of(self, member: Member) -> Place | None:
        """Theirs already, or the one that their own account holds."""
        if member.place_id:
            return self.places[member.place_id]
        held = self.held.get(member.subject)
        return self.places[held] if held and held not in self.paired else None

    def _may_presume(self, place: Place, member: Member) -> bool:
        """On most platforms a student can edit their own name, so a name alone proves nothing."""
        keys = {identity.id_key(member.national_id), identity.email_key(member.email)}
        shares_a_key = bool(keys & {place.id_key, place.email_key} - {""})
        return shares_a_key and not member.is_disputed and place.pk not in self.paired

    def _overwrites(self, line: Line[Place]) -> bool:
        return any(each.before and each.field != "group" for each in line.differences)

    def _line(self, place: Place, member: Member) -> Line[Place]:
        values: dict[str, object] = {}
        if member.name and identity.name_key(member.name) != identity.name_key(place.name):
            values["name"] = member.name
        if member.email and identity.email_key(member.email) != place.email_key:
            values["email"] = member.email
        if national_id := self._unused_id(member):
            values["national_id"] = national_id
            if not place.moved:
                values["group"] = group_of(national_id)
        return updated(place, values, LABELS)

    def _new_place(self, member: Member) -> Place:
        place = _described(member)
        place.course, place.national_id = self.course, self._unused_id(member)
        place.group = group_of(place.national_id)
        place.set_keys()
        return place

    def _unused_id(self, member: Member) -> str:
        """Nobody takes a classmate's DNI by typing it in their own profile."""
        key = identity.id_key(member.national_id)
        return member.national_id if key not in self.ids and self._bearers[key] == 1 else ""

    @cached_property
    def _bearers(self) -> Counter[str]:
        return Counter(identity.id_key(m.national_id) for m in self.everyone if m.is_listed)

    def _leavers(self, doubts: list[Doubt[Place]]) -> list[Place]:
        offered = {each.known.pk for doubt in doubts for each in doubt.candidates}
        gone = [pk for pk, each in self.paired.items() if not each.is_listed and each.is_changed]
        return [self.places[pk] for pk in gone if pk not in offered and not self.places[pk].removed]


def _described(member: Member) -> Place:
    """A platform may withhold names."""
    name = member.name or member.email or f"#{member.subject}"
    return Place(name=name[:200], email=member.email, national_id=member.national_id)


def _as_told(member: Member) -> pairing.Person:
    return _on_roster(_described(member))


def _on_roster(place: Place) -> pairing.Person:
    return pairing.Person(place.national_id, place.name, place.email, removed=place.removed)
