"""Which column is which: by heading, by the look of its values, or by asking."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.functional import Promise
from openpyxl.utils import get_column_letter

from documents.errors import FileError
from documents.tabular.sheets import Row, Sheet
from documents.text import key, words

ALL_SHEETS = "*"
PREVIEW_ROWS = 8
_SAMPLE_ROWS = 200
_MAX_HEADING = 100


@dataclass(frozen=True)
class Field:
    """Something that a reader wants from a table. Headings match whatever their case, accents,
    spaces and punctuation."""

    key: str
    label: str | Promise
    names: Collection[str] = ()
    required: bool = False
    # Words that make a longer heading a candidate: "correo" in "Correo institucional".
    hints: Sequence[str] = ()
    # Headings that mean this field only beside another: "Nom" is the surname beside "Prénom".
    beside: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # How much a value looks like this field's, from 0 to 1. It decides between candidates.
    looks_like: Callable[[str], float] | None = None
    # Fields that can stand in for this one, when it is required.
    unless: Sequence[str] = ()

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset(key(name) for name in (self.key, *self.names))

    def match(self, heading: str) -> int:
        """2 for one of its names, 1 for a hint, or 0."""
        if not heading or len(heading) > _MAX_HEADING:
            return 0
        if key(heading) in self._keys:
            return 2
        if key(heading.partition("(")[0]) in self._keys:
            return 1
        return int("@" not in heading and any(word in self.hints for word in words(heading)))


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
    body = body[:_SAMPLE_ROWS]
    matches = {f.key: [f.match(heading) for heading in header.cells] for f in fields}
    named = {name for name, strengths in matches.items() if 2 in strengths}
    for wanted in fields:
        for other, names in wanted.beside.items():
            if any(matches[other]) and wanted.key not in named:
                for column, heading in enumerate(header.cells):
                    if key(heading) in map(key, names):
                        matches[wanted.key][column] = 3
    strongest = [max(column) for column in zip(*matches.values(), strict=True)]
    found = {}
    for wanted in fields:
        own = {c: s for c, s in enumerate(matches[wanted.key]) if s and s == strongest[c]}
        if own:
            found[wanted.key] = _best(own, body, wanted)
    return found


def _best(strengths: dict[int, int], body: Sequence[Row], wanted: Field) -> list[int]:
    def rank(column: int) -> tuple[bool, float, int]:
        values = [row[column] for row in body if row[column]]
        look = likeness(values, wanted.looks_like) if wanted.looks_like else 0
        return bool(values), round(look * 4), strengths[column]

    ranks = {column: rank(column) for column in strengths}
    best = max(ranks.values())
    distinct: dict[tuple[str, ...], int] = {}
    for column in strengths:
        if ranks[column] == best:
            distinct.setdefault(tuple(row[column] for row in body), column)
    return list(distinct.values())


def likeness(values: Sequence[str], looks_like: Callable[[str], float]) -> float:
    return sum(map(looks_like, values)) / len(values) if values else 0
