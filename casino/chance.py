"""Chance that a player can check: the seed's hash is shown before a round, the seed after it."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

Thing = TypeVar("Thing", str, int)


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def round_seed(secret: str, number: int) -> str:
    """One-way, so that publishing it tells nothing about anything else drawn from `secret`."""
    return fingerprint(f"{secret}/round {number}")


def shuffled(things: Iterable[Thing], seed: str) -> list[Thing]:
    """Sorting by hash needs no random generator, so it can be redone in any language."""
    return sorted(things, key=lambda thing: fingerprint(f"{seed}:{thing}"))
