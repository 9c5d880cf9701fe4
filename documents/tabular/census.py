"""Counts what a workbook holds from its bytes, at a small part of the cost of parsing them."""

import re
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from xlrd.compdoc import CompDoc

from documents import limits

_CHUNK = 1 << 18
_BYTES_OF_MARKUP = 50  # of an element with little text in it
_LONG_TEXT = re.compile(rb">([^<]{200,})")


@dataclass(frozen=True)
class Dialect:
    """How a kind of XML spells a table."""

    row_end: re.Pattern[bytes]
    cell: re.Pattern[bytes]
    value: re.Pattern[bytes]
    # Ends what its parser holds in memory at once.
    record_end: re.Pattern[bytes]
    most_elements: int


def pieces(part: IO[bytes], name: str) -> Iterator[bytes]:
    """Some XML, a little at a time, cut before a tag."""
    rest = b""
    while chunk := part.read(_CHUNK):
        rest += chunk
        if b"<" in chunk and (cut := rest.rfind(b"<")) > 0:
            yield rest[:cut]
            rest = rest[cut:]
        elif len(rest) > limits.MAX_BYTES:
            raise limits.too_much_text(name)
    yield rest


def in_rows_of_a_possible_width(part: Iterable[bytes], name: str) -> Iterator[bytes]:
    """An XLSX's empty cells are dropped before the census, but whoever fills a row meets them."""
    cells = 0
    for piece in part:
        cells = 0 if b"</row>" in piece else cells + piece.count(b"<c ")
        if cells > limits.MAX_WRITTEN_COLUMNS:
            raise limits.too_much_formatting(name)
        yield piece


class Census:
    """Stops at the limits. It may count too little, and the reader counts again."""

    def __init__(self, file: str, dialect: Dialect) -> None:
        self.file, self.dialect = file, dialect
        self.rows = self.cells = self.elements = self.text_length = 0

    def counted(self, part: Iterable[bytes]) -> Iterator[bytes]:
        held = 0
        for piece in part:
            elements = piece.count(b"<") - piece.count(b"</")
            held = 0 if self.dialect.record_end.search(piece) else held + elements
            *rows, _unfinished = self.dialect.row_end.split(piece)
            self.rows += sum(map(bool, map(self.dialect.value.search, rows)))
            self.cells += len(self.dialect.cell.findall(piece))
            self.elements += elements
            if len(piece) > _BYTES_OF_MARKUP * elements:
                self.text_length += sum(map(len, _LONG_TEXT.findall(piece)))
            limits.check_table(self.file, self.rows, self.cells, self.text_length)
            if self.elements > self.dialect.most_elements:
                raise limits.too_many_values(self.file)
            if held > limits.MAX_ELEMENTS_AT_ONCE:
                raise limits.too_much_formatting(self.file)
            yield piece


# The records of an XLS file that begin a sheet, hold a value, and hold a run of numbers.
_BEGINNING = 0x809
_VALUES = frozenset([0x006, 0x0FD, 0x203, 0x204, 0x205, 0x27E])
_NUMBERS = 0x0BD
_PAIR = struct.Struct("<HH")


def check_xls(data: bytes, name: str, log: IO[str]) -> None:
    """xlrd loads a sheet whole, and fills each row up to its last value."""
    document = CompDoc(data, logfile=log)
    stream = document.get_named_stream("Workbook") or document.get_named_stream("Book") or b""
    widths: dict[int, int] = {}
    position = sheet = cells = 0
    while position + 8 <= len(stream):
        kind, length = _PAIR.unpack_from(stream, position)
        if kind in _VALUES or kind == _NUMBERS:
            row, column = _PAIR.unpack_from(stream, position + 4)
            width = column + (length // 6 - 1 if kind == _NUMBERS else 1)
            if (wider := width - widths.get(sheet + row, 0)) > 0:
                widths[sheet + row] = width
                cells += wider
                if cells > limits.MAX_CELLS or len(widths) > limits.MAX_ROWS:
                    break
        elif kind == _BEGINNING:
            sheet += 1 << 16
        position += 4 + length
    limits.check_table(name, len(widths), cells)
