"""Changes fields of a CSV or TSV file, and keeps its encoding, quotes and line endings."""

import codecs
import re
from collections import Counter
from collections.abc import Mapping

from documents.tabular import Sheet
from documents.writing.cells import as_csv_text
from documents.writing.patching.changes import (
    Caveat,
    Changes,
    Obstacle,
    Position,
    Value,
    by_row,
)

# Decoding with these keeps the mark as a character, so that it is written back as it was.
_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE_START = re.compile(r"\A\ufeff*|\r\r\n|\r\n|\r|\n")
_QUOTED = r'"(?:[^"]++|"")*+"'
_WHOLE_ROW_IN_QUOTES = re.compile(rf"({_QUOTED})[;,\t ]*(?=[\r\n]|\Z)")
_DECIMAL = re.compile(r"-?\d+([.,])\d{1,5}")


class TextFile:
    def __init__(self, content: bytes, encoding: str, sheet: Sheet) -> None:
        marked = (codec for mark, codec in _BY_MARK.items() if content.startswith(mark))
        self._encoding = next(marked, encoding)
        self._text = content.decode(self._encoding)
        self._rows = {row.line - 1: row for row in sheet.rows}
        self._separator = sheet.separator
        self._decimal_mark = _decimal_mark(sheet)
        separator = re.escape(sheet.separator)
        self._field = re.compile(rf" *{_QUOTED} *(?={separator}|[\r\n]|\Z)|[^{separator}\r\n]*")
        self.extension = "tsv" if sheet.separator == "\t" else "csv"

    def caveats(self) -> list[Caveat]:
        return []

    def obstacles(self, sheet: str, changes: Changes) -> dict[Position, Obstacle]:
        formulas = [(row, column) for row, column in changes if self._rows[row][column][:1] == "="]
        return dict.fromkeys(formulas, Obstacle.FORMULA)

    def filled(self, sheet: str, changes: Changes) -> bytes:
        starts = [found.end() for found in _LINE_START.finditer(self._text)]
        pieces, position = [], 0
        for row, values in by_row(changes).items():
            start = starts[row]
            wrapped = _WHOLE_ROW_IN_QUOTES.match(self._text, start)
            if wrapped and len(self._rows[row].cells) > 1:
                inner = wrapped[1][1:-1].replace('""', '"')
                record, end = _quoted(self._record(inner, 0, values)[0]), wrapped.end(1)
            else:
                record, end = self._record(self._text, start, values)
            pieces += [self._text[position:start], record]
            position = end
        return "".join([*pieces, self._text[position:]]).encode(self._encoding, "replace")

    def _record(self, text: str, start: int, values: Mapping[int, Value]) -> tuple[str, int]:
        """The record that begins at `start`, with its new values, and where it ended."""
        fields = []
        while found := self._field.match(text, start):
            fields.append(found[0])
            start = found.end()
            if not text.startswith(self._separator, start):
                break
            start += 1
        fields += [""] * (max(values) + 1 - len(fields))
        for column, value in values.items():
            new = as_csv_text(value, decimal_mark=self._decimal_mark)
            plain = not re.search(r'["\r\n]', new + fields[column]) and self._separator not in new
            fields[column] = new if plain else _quoted(new)
        return self._separator.join(fields), start


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _decimal_mark(sheet: Sheet) -> str:
    """The one that the file's own numbers use, as Moodle's maximum grade does."""
    numbers = (_DECIMAL.fullmatch(cell) for row in sheet.rows for cell in row.cells)
    marks = Counter(number[1] for number in numbers if number)
    return marks.most_common(1)[0][0] if marks else "," if sheet.separator == ";" else "."
