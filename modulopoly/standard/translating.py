"""Puts into another language the words that an edition still shares with the standard one."""

from typing import TypeVar

from msgspec.structs import replace

from modulopoly import standard
from modulopoly.edition import Board, ChanceCard, Module, Side

Part = TypeVar("Part", Side, Module)


def board(own: Board, before: str, after: str) -> Board:
    was, now = (standard.edition(language).board.sides for language in (before, after))
    return replace(own, sides=tuple(map(_side, own.sides, was, now)))


def chance(own: tuple[ChanceCard, ...], before: str, after: str) -> tuple[ChanceCard, ...]:
    was, now = (standard.edition(language).chance for language in (before, after))
    stories = {old.text: new.text for old, new in zip(was, now, strict=True)}
    return tuple(replace(card, text=stories.get(card.text, card.text)) for card in own)


def _side(own: Side, was: Side, now: Side) -> Side:
    parts = zip(own.modules, was.modules, now.modules, strict=True)
    modules = tuple(_reworded(*module, "name", "subject") for module in parts)
    return replace(_reworded(own, was, now, "name"), modules=modules)


def _reworded(own: Part, was: Part, now: Part, *fields: str) -> Part:
    untouched = (field for field in fields if getattr(own, field) == getattr(was, field))
    return replace(own, **{field: getattr(now, field) for field in untouched})
