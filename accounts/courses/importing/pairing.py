"""Which line of a new roster is which student of the old one. It reads no file and no database.

A place carries an account and marks, so a line takes one only when nothing speaks against it.
Wherever the fields disagree, the answer is a list of candidates for a person to choose from.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import OSA

from accounts.courses import identity
from accounts.courses.roster_file.ids import MASK, normalise_id
from documents.text import words

SLIPS_IN_AN_ID = 1
SLIPS_IN_A_NAME = 1
# Compared with each line, so that a list of one name repeated takes no longer than any other.
MOST_NAMESAKES = 12


@dataclass(frozen=True)
class Person:
    national_id: str
    name: str
    email: str = ""
    born: date | None = None
    removed: bool = False

    @cached_property
    def id_key(self) -> str:
        return identity.id_key(self.national_id)

    @cached_property
    def email_key(self) -> str:
        return identity.email_key(self.email) if "@" in self.email else ""

    @cached_property
    def name_key(self) -> str:
        return identity.name_key(self.name)


class Pairing(NamedTuple):
    """What is known of one line. The numbers are positions in the old roster."""

    partner: int | None = None
    # With no partner, those whom it may be, the likeliest first.
    candidates: tuple[int, ...] = ()
    # Its ID is not theirs, and only the name is, so it is new unless somebody says otherwise.
    presumed_new: bool = False


class _Fit(Enum):
    SAME = auto()
    CLOSE = auto()
    UNKNOWN = auto()
    OTHER = auto()


class _Weight(IntEnum):
    """What a line and a student have in common, from least to most."""

    NAMESAKE = auto()
    DISPUTED_NAME = auto()
    EMAIL = auto()
    NAME = auto()
    NAME_AND_PART_OF_ID = auto()
    ID = auto()
    ID_AND_EMAIL = auto()
    NAME_AND_EMAIL = auto()
    NAME_AND_ID = auto()
    ALL = auto()


# What is enough to pair two, strongest first, each with the least rival that puts it in doubt.
_ENOUGH = {
    _Weight.ALL: _Weight.ALL,
    _Weight.NAME_AND_ID: _Weight.ID_AND_EMAIL,
    _Weight.NAME_AND_EMAIL: _Weight.ID,
    _Weight.ID_AND_EMAIL: _Weight.ID,
    _Weight.NAME_AND_PART_OF_ID: _Weight.NAME_AND_PART_OF_ID,
    _Weight.NAME: _Weight.DISPUTED_NAME,
}


class _Link(NamedTuple):
    line: int
    student: int
    weight: _Weight
    same_name: bool


def pair(known: Sequence[Person], read: Sequence[Person]) -> list[Pairing]:
    """A pairing for each line that was read. No student is the partner of two."""
    partners = _unchanged(known, read)
    links = list(_links(known, read, partners))
    for weight in _ENOUGH:
        partners |= _undisputed(links, weight)
        taken = set(partners.values())
        links = [link for link in links if link.line not in partners and link.student not in taken]

    left = defaultdict(list)
    for link in links:
        left[link.line].append(link)
    return [
        _in_doubt(left[line]) if left[line] else Pairing(partners.get(line))
        for line in range(len(read))
    ]


def _in_doubt(links: list[_Link]) -> Pairing:
    ranked = sorted(links, key=lambda link: (link.same_name, link.weight), reverse=True)
    presumed_new = all(link.weight is _Weight.NAMESAKE for link in links)
    return Pairing(None, tuple(link.student for link in ranked), presumed_new)


def _unchanged(known: Sequence[Person], read: Sequence[Person]) -> dict[int, int]:
    """Lines that say just what the roster says. Any that look alike keep their order."""
    students, lines = defaultdict(list), defaultdict(list)
    for index, person in enumerate(known):
        students[person].append(index)
    for index, person in enumerate(read):
        lines[person].append(index)
    return {
        line: student
        for person, alike in lines.items()
        if len(alike) == len(students[person])
        for line, student in zip(alike, students[person], strict=True)
    }


def _links(
    known: Sequence[Person], read: Sequence[Person], partners: dict[int, int]
) -> Iterator[_Link]:
    # An address that a family shares, or that fills a whole column, points to nobody.
    shared = {
        address
        for people in ([each for each in known if not each.removed], read)
        for address, count in Counter(each.email_key for each in people).items()
        if count > 1
    }

    def keys(person: Person) -> list[tuple[str, str]]:
        address = "" if person.email_key in shared else person.email_key
        every = [("id", person.id_key), ("email", address), ("name", person.name_key)]
        return [(field, value) for field, value in every if value]

    taken, bearers = set(partners.values()), defaultdict(list)
    for student, person in enumerate(known):
        if student not in taken:
            for key in keys(person):
                bearers[key].append(student)
    for line, new in enumerate(read):
        if line in partners:
            continue
        for student in sorted({s for key in keys(new) for s in bearers[key][:MOST_NAMESAKES]}):
            name = _name_fit(known[student].name, new.name)
            if weight := _weigh(known[student], new, name):
                yield _Link(line, student, weight, name is _Fit.SAME)


def _undisputed(links: list[_Link], weight: _Weight) -> dict[int, int]:
    by_line, by_student = defaultdict(list), defaultdict(list)
    for link in links:
        by_line[link.line].append(link)
        by_student[link.student].append(link)

    def is_disputed(link: _Link) -> bool:
        # Twins' names are close, so a close name never outweighs somebody's very name.
        return any(
            rival.weight >= _ENOUGH[weight] or (rival.same_name and not link.same_name)
            for rivals in (by_line[link.line], by_student[link.student])
            for rival in rivals
            if rival is not link
        )

    return {e.line: e.student for e in links if e.weight is weight and not is_disputed(e)}


def _weigh(old: Person, new: Person, name: _Fit) -> _Weight | None:
    number, address = _id_fit(old, new), _fit(old.email_key, new.email_key)
    if number is _Fit.SAME and address is _Fit.SAME:
        return _Weight.ID_AND_EMAIL if name is _Fit.OTHER else _Weight.ALL
    if number is _Fit.SAME:
        return _Weight.ID if name is _Fit.OTHER else _Weight.NAME_AND_ID
    if address is _Fit.SAME:
        is_named = name is _Fit.SAME or (name is _Fit.CLOSE and number is _Fit.UNKNOWN)
        return _Weight.NAME_AND_EMAIL if is_named else _Weight.EMAIL
    if number is _Fit.OTHER:
        return None if address is _Fit.OTHER else _Weight.NAMESAKE
    if name is not _Fit.SAME or _Fit.OTHER in (address, _fit(old.born, new.born)):
        return _Weight.DISPUTED_NAME
    return _Weight.NAME_AND_PART_OF_ID if number is _Fit.CLOSE else _Weight.NAME


def _fit(old: object, new: object) -> _Fit:
    if not old or not new:
        return _Fit.UNKNOWN
    return _Fit.SAME if old == new else _Fit.OTHER


def _id_fit(old: Person, new: Person) -> _Fit:
    """Close is one slip of the keys, or a masked ID whose digits are in their places."""
    if old.id_key and new.id_key:
        slips = OSA.distance(old.id_key, new.id_key)
        return _Fit.OTHER if slips > SLIPS_IN_AN_ID else _Fit.CLOSE if slips else _Fit.SAME
    one, other = normalise_id(old.national_id), normalise_id(new.national_id)
    if not (re.search(r"\d", one) and re.search(r"\d", other)):
        return _Fit.UNKNOWN
    # A masked DNI may have been published without its letter.
    fits = abs(len(one) - len(other)) <= 1 and all(
        a == b or MASK in (a, b) for a, b in zip(one, other, strict=False)
    )
    return _Fit.CLOSE if fits else _Fit.OTHER


def _name_fit(old: str, new: str) -> _Fit:
    """The surnames may come first or last, but `Gil Paz` and `Paz Gil` are two families."""
    short, long = sorted((words(old), words(new)), key=len)
    turns = [long[start:] + long[:start] for start in range(len(long))]
    if len(short) == len(long) and any(all(map(_same_word, short, turn)) for turn in turns):
        return _Fit.SAME
    is_part = len(short) > 1 and set(short) <= set(long)
    slips = min((OSA.distance(" ".join(short), " ".join(turn)) for turn in turns), default=0)
    return _Fit.CLOSE if is_part or slips <= SLIPS_IN_A_NAME else _Fit.OTHER


def _same_word(one: str, other: str) -> bool:
    """Or its initial."""
    return one == other or ((one + other).isalpha() and (one == other[0] or other == one[0]))
