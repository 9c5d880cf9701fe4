"""The list of names that the console's register shows."""

from collections import Counter
from collections.abc import Mapping
from typing import Protocol

import msgspec

from documents.text import fold
from tables.rules import Seat


class Listed(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def detail(self) -> str:
        """What tells namesakes apart."""

    @property
    def group(self) -> int | None: ...
    @property
    def enrolled(self) -> bool: ...


def lines(people: Mapping[Seat, Listed]) -> msgspec.Raw:
    """Seat, name, group and whether still enrolled. Encoded, since every view carries it."""
    bearers = Counter(fold(person.name) for person in people.values())

    def label(person: Listed) -> str:
        is_unclear = person.detail and bearers[fold(person.name)] > 1
        return f"{person.name} ({person.detail})" if is_unclear else person.name

    listed = [(seat, label(p), p.group, p.enrolled) for seat, p in people.items()]
    return msgspec.Raw(msgspec.json.encode(listed))
