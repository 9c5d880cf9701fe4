"""Finds the student that a cell names."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from accounts.courses import identity
from accounts.courses.roster_file import normalise_id
from accounts.courses.roster_file.ids import is_rounded

LONGEST_CELL = 254


class Named(Protocol):
    """These are texts. A model's fields do not pass for `str` in a protocol."""

    @property
    def name(self) -> Any: ...
    @property
    def national_id(self) -> Any: ...
    @property
    def email(self) -> Any: ...


Person = TypeVar("Person", bound=Named)


def id_key(text: str) -> str:
    """Empty for what cannot identify anyone: a masked ID, or one that a spreadsheet rounded."""
    national_id = normalise_id(text[:LONGEST_CELL])
    return "" if is_rounded(national_id) else identity.id_key(national_id)


class Directory(Generic[Person]):
    """An ID, an address or a name that two students share finds neither."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._ids = _unique(people, lambda person: id_key(person.national_id))
        self._emails = _unique(people, lambda person: identity.email_key(person.email))
        self._names = _unique(people, lambda person: identity.name_key(person.name))

    def by_id(self, text: str) -> Person | None:
        return self._ids.get(id_key(text))

    def by_email(self, text: str) -> Person | None:
        return self._emails.get(identity.email_key(text).removeprefix("mailto:"))

    def by_name(self, text: str) -> Person | None:
        return self._names.get(identity.name_key(text[:LONGEST_CELL]))

    def find(self, text: str) -> Person | None:
        return self.by_id(text) or self.by_email(text) or self.by_name(text)


def _unique(people: Sequence[Person], key: Callable[[Person], str]) -> dict[str, Person]:
    keyed = [(key(person), person) for person in people]
    uses = Counter(each for each, _person in keyed)
    return {each: person for each, person in keyed if each and uses[each] == 1}
