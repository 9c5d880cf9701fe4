"""What playing a term in class has left for practice. The word quiz fills this place."""

from typing import Protocol

from django.db.models import Exists

from classroom.terms.models import Term


class Played(Protocol):
    def has_clues(self) -> Exists:
        """A condition on terms, as is the next."""

    def was_hard(self) -> Exists: ...

    def best_clues(self, term: Term) -> list[str]: ...


_played: Played


def recorded_by(played: Played) -> None:
    global _played
    _played = played


def in_class() -> Played:
    return _played
