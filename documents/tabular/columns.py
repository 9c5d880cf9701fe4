"""Which column is which: by heading, by the look of its values, or by asking."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache

from django.utils.functional import Promise
from openpyxl.utils import get_column_letter

from documents.errors import FileError
from documents.tabular.sheets import Row, Sheet
from documents.text import key, words

ALL_SHEETS = "*"
PREVIEW_ROWS = 8
SAMPLE_ROWS = 200
LIKELY = 0.6
_UNMISTAKABLE = 0.85
_MAX_HINTED_WORDS = 8
_MAX_HEADING = 100
_NUMBER_OR_ASIDE = re.compile(r"\A\d{1,2}[.)] |[(（].*", re.DOTALL)

_heading_words = lru_cache(maxsize=2048)(words)


class Match(IntEnum):
    NONE = 0
    HINT = 1
    NAME = 2
    BESIDE = 3


@dataclass(frozen=True)
class Field:
    """Something that a reader wants from a table. Headings match whatever their case, accents,
    spaces and punctuation."""

    key: str
    label: str | Promise
    names: Collection[str] = ()
    required: bool = False
    # Words that make a longer heading a candidate: "correo" in "Correo institucional".
    hints: Collection[str] = ()
    # Headings that mean this field only beside another: "Nom" is the surname beside "Prénom".
    beside: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # How much a value looks like this field's, from 0 to 1. It decides between candidates.
    looks_like: Callable[[str], float] | None = None
    # Fields that can stand in for this one, when it is required.
    unless: Sequence[str] = ()
    # Words that add nothing to a heading, as those of "Nombre del alumno".
    padding: Collection[str] = ()
    # Whether a column can be this field on the look of its values alone, whatever its heading.
    by_look: bool = False
    # Headings that are never this field, whatever else they say or hold: "DNI del tutor".
    never: Callable[[str], bool] | None = None

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset(key(name) for name in (self.key, *self.names))

    def spellings(self, heading: str) -> set[str]:
        said = _heading_words(heading) if len(heading) <= _MAX_HEADING else []
        return {"".join(said), "".join(word for word in said if word not in self.padding)} - {""}

    def is_named(self, heading: str) -> bool:
        return not self._keys.isdisjoint(self.spellings(heading))

    def is_never(self, heading: str) -> bool:
        return self.never is not None and self.never(heading)

    def match(self, heading: str) -> Match:
        if not heading or len(heading) > _MAX_HEADING or "@" in heading:
            return Match.NONE
        if self.is_named(heading):
            return Match.NAME
        said = _heading_words(heading)
        is_hinted = len(said) <= _MAX_HINTED_WORDS and any(word in self.hints for word in said)
        return Match.HINT if is_hinted or any(map(self.is_named, _cores(heading))) else Match.NONE


def _cores(heading: str) -> list[str]:
    """What a form's "2. Nombre / First name (required)" asks for, in each of its languages."""
    return _NUMBER_OR_ASIDE.sub("", heading).split(" / ")


@dataclass(frozen=True)
class Choice:
    """A person's answer to `AmbiguousColumns`. Whatever it leaves out is still worked out."""

    # By field: a column's index from 0, its heading or letter, or None for "no such column".
    columns: Mapping[str, int | str | None] = field(default_factory=dict)
    sheet: str | None = None  # a name, or ALL_SHEETS
    header_row: int | None = None  # its line; 0 when there is no header
    encoding: str | None = None


class AmbiguousColumns(FileError):
    """The file needs a person's `Choice`. It carries what a page needs to ask for one."""

    def __init__(
        self,
        file: str,
        cause: str,
        *,
        fields: Sequence[Field],
        sheet: Sheet,
        header: Row | None = None,
        guess: Mapping[str, int] | None = None,
        sheets: Sequence[str] = (),
    ) -> None:
        super().__init__(file, cause, header.line or None if header else None)
        self.fields = fields
        self.sheet = sheet.name
        self.sheets = sheets  # those to choose from, when that is the question
        self.header_row = header.line if header else None
        self.rows = [row for row in sheet.rows if not header or row.line >= header.line][
            :PREVIEW_ROWS
        ]
        self.width = max((len(row.cells) for row in self.rows), default=0)
        self.guess = guess or {}


def column_letter(index: int) -> str:
    return str(get_column_letter(index + 1))


def count_headings(cells: Sequence[str], fields: Sequence[Field]) -> int:
    """How many of the fields a row names."""
    return sum(any(field.match(cell) for cell in cells) for field in fields)


def candidates(header: Row, body: Sequence[Row], fields: Sequence[Field]) -> dict[str, list[int]]:
    """Each field's best columns. More than one is a doubt that only a person can settle."""
    body = body[:SAMPLE_ROWS]
    alone = {f.key: [f.match(heading) for heading in header.cells] for f in fields}
    matches = {f.key: _with_neighbours(f, header, alone) for f in fields}
    strongest = [max(column) for column in zip(*matches.values(), strict=True)]
    found = {}
    for wanted in fields:
        unclaimed = {c: m for c, m in enumerate(matches[wanted.key]) if m == strongest[c]}
        if best := _best(unclaimed, header, body, wanted):
            found[wanted.key] = best
    return found


def _with_neighbours(wanted: Field, header: Row, alone: Mapping[str, list[Match]]) -> list[Match]:
    """A field with no heading of its own takes one that means it beside another column's."""
    own = list(alone[wanted.key])
    for other, names in () if any(own) else wanted.beside.items():
        for column, heading in enumerate(header.cells):
            spellings = {each for core in _cores(heading) for each in wanted.spellings(core)}
            is_beside = any(alone[other]) and not alone[other][column]
            if is_beside and not spellings.isdisjoint(map(key, names)):
                own[column] = Match.BESIDE
    return own


def _best(matches: dict[int, Match], header: Row, body: Sequence[Row], wanted: Field) -> list[int]:
    ranks = {}
    for column, match in matches.items():
        if (not match and not wanted.by_look) or wanted.is_never(header[column]):
            continue
        values = [row[column] for row in body if row[column]]
        look = likeness(values, wanted.looks_like) if wanted.looks_like else 1
        if match > Match.HINT or (match and (look or not values)) or look > _UNMISTAKABLE:
            # "DNI" says more than "ID", which is only the field's key.
            is_specific = key(header[column]) != wanted.key or not wanted.by_look
            is_filled = bool(values) or not header.line
            ranks[column] = is_filled, look > LIKELY, match, is_specific, round(look * 2)
    distinct: dict[tuple[str, ...], int] = {}
    for column, rank in ranks.items():
        if rank == max(ranks.values()):
            distinct.setdefault(tuple(row[column] for row in body), column)
    return list(distinct.values())


def likeness(values: Sequence[str], looks_like: Callable[[str], float]) -> float:
    return sum(map(looks_like, values)) / len(values) if values else 0
