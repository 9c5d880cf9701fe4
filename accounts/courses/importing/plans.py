"""What importing a list would change."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from django.utils.functional import Promise

from documents.errors import Remark
from refusals import Malformed, Refused, gettext_noop


class Listed(Protocol):
    pk: Any
    removed: Any


Item = TypeVar("Item", bound=Listed)
# For lines in doubt, by number: the id of the item that each is, or None for a new one.
Answers = Mapping[int, int | None]


class Difference(NamedTuple):
    field: str
    label: str | Promise
    before: Any
    after: Any

    @property
    def was(self) -> str:
        return _as_text(self.before)

    @property
    def becomes(self) -> str:
        return _as_text(self.after)


def _as_text(value: Any) -> str:
    if value in (None, "", []):
        return "—"
    return ", ".join(value) if isinstance(value, list) else str(value)


@dataclass(frozen=True)
class Line(Generic[Item]):
    """An item of the file as it would be saved."""

    item: Item
    returns: bool = False
    differences: Sequence[Difference] = ()

    @property
    def status(self) -> str:
        if self.item.pk is None:
            return "added"
        return "returning" if self.returns else "changed" if self.differences else "unchanged"


@dataclass(frozen=True)
class Candidate(Generic[Item]):
    known: Item
    # What is saved if it is the one.
    line: Line[Item]


@dataclass(frozen=True)
class Doubt(Generic[Item]):
    """A line that may be one of these items, or a new one. The teacher says which."""

    # Its position among the plan's lines, where it stands as a new item until then.
    number: int
    item: Item
    candidates: Sequence[Candidate[Item]]
    # It needs no answer.
    presumed_new: bool = False


class SectionName(NamedTuple):
    """A name that the file gives to a group of students."""

    name: str
    students: int
    is_section: bool


@dataclass(frozen=True)
class Plan(Generic[Item]):
    lines: list[Line[Item]]
    # In the course, and not in the file.
    missing: list[Item]
    remarks: list[Remark]
    doubts: Sequence[Doubt[Item]] = ()
    sections: Sequence[SectionName] = ()

    @cached_property
    def questions(self) -> list[Doubt[Item]]:
        """The doubts without whose answers nothing is saved."""
        return [doubt for doubt in self.doubts if not doubt.presumed_new]

    @cached_property
    def by_status(self) -> dict[str, list[Line[Item]]]:
        asked = {doubt.number for doubt in self.questions}
        lines = [line for number, line in enumerate(self.lines) if number not in asked]
        statuses = ("added", "returning", "changed", "unchanged")
        return {each: [line for line in lines if line.status == each] for each in statuses}

    @property
    def new(self) -> list[Item]:
        return [line.item for line in self.by_status["added"]]

    @property
    def altered(self) -> list[Item]:
        return [line.item for line in self.by_status["returning"] + self.by_status["changed"]]

    @property
    def is_first(self) -> bool:
        return not self.missing and not self.doubts and len(self.new) == len(self.lines)

    @property
    def looks_whole(self) -> bool:
        """Whether the file seems to be the whole list again, rather than a few more lines."""
        return len(self.missing) <= len(self.lines) - len(self.new)

    @cached_property
    def fingerprint(self) -> str:
        """It changes if somebody edits the course between the preview and the saving."""
        lines = [
            (line.item.pk, line.returns, [(each.field, each.before) for each in line.differences])
            for line in self.lines
        ]
        doubts = [
            (doubt.number, each.known.pk, [(d.field, d.before) for d in each.line.differences])
            for doubt in self.doubts
            for each in doubt.candidates
        ]
        seen = [lines, [item.pk for item in self.missing], *doubts]
        return hashlib.sha256(ascii(seen).encode()).hexdigest()

    def settled(self, answers: Answers) -> "Plan[Item]":
        """The plan once the teacher has said who is who."""
        if not self.doubts and not answers:
            return self
        if unanswered := [doubt for doubt in self.questions if doubt.number not in answers]:
            message = gettext_noop(
                "Nothing has been saved. Say who “%(name)s” is, and every other line in doubt: "
                "an account and marks go with each answer."
            )
            raise Refused("pairing_needed", message, name=str(unanswered[0].item))
        offered = {(d.number, each.known.pk): each for d in self.doubts for each in d.candidates}
        lines, chosen = list(self.lines), set()
        in_doubt = {doubt.number for doubt in self.doubts}
        for number, pk in answers.items():
            if pk is None and number in in_doubt:
                continue
            if (number, pk) not in offered:
                message = gettext_noop("That pairing is not among those of the preview.")
                raise Malformed("no_such_pairing", message)
            if pk in chosen:
                message = gettext_noop("Two lines cannot both be “%(name)s”. Choose again.")
                raise Malformed("paired_twice", message, name=str(offered[number, pk].known))
            chosen.add(pk)
            lines[number] = offered[number, pk].line
        unpaired = {item.pk: item for item in self.missing}
        unpaired |= {each.known.pk: each.known for each in offered.values()}
        return plan_of(list(unpaired.values()), lines, self.remarks)


def pair(
    known: Sequence[Item], read: Sequence[Item], keys: Sequence[Callable[[Item], Hashable]]
) -> list[Item | None]:
    """For each item read, the known one that it is.

    Each key is tried in turn on those still unpaired. It counts only when it is not empty, and
    when one item on each side has it; a listed item comes before a removed one.
    """
    partners: list[Item | None] = [None] * len(read)
    for key in keys:
        for removed in (False, True):
            taken = {partner.pk for partner in partners if partner}
            theirs: dict[Hashable, list[Item]] = defaultdict(list)
            for item in known:
                if item.pk not in taken and item.removed == removed:
                    theirs[key(item)].append(item)
            ours: dict[Hashable, list[int]] = defaultdict(list)
            for index, item in enumerate(read):
                if theirs and partners[index] is None:
                    ours[key(item)].append(index)
            for value, indexes in ours.items():
                if value and len(indexes) == len(theirs[value]) == 1:
                    partners[indexes[0]] = theirs[value][0]
    return partners


def updated(known: Item, values: Mapping[str, Any], labels: Mapping[str, Any]) -> Line[Item]:
    """The line that gives a known item these values, and lists it again if it was removed."""
    item = copy(known)
    item.removed = False
    differences = []
    for field, value in values.items():
        if getattr(known, field) != value:
            differences.append(Difference(field, labels[field], getattr(known, field), value))
            setattr(item, field, value)
    return Line(item, known.removed, differences)


def plan_of(
    known: Sequence[Item],
    lines: list[Line[Item]],
    remarks: list[Remark],
    doubts: Sequence[Doubt[Item]] = (),
) -> Plan[Item]:
    kept = {line.item.pk for line in lines}
    kept |= {each.known.pk for d in doubts if not d.presumed_new for each in d.candidates}
    missing = [item for item in known if item.pk not in kept and not item.removed]
    return Plan(lines, missing, remarks, doubts)
