from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Any
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile
from zlib import error as CompressionError

from django.utils.translation import gettext as _

from documents.archives import damaged, open_archive
from documents.decoding import decode
from documents.errors import FileError
from documents.tabular import Sheet, encoding_remarks, is_workbook, read_sheets
from documents.tabular.delimited import Recogniser
from documents.writing.patching.changes import Changes, Obstacle, Position, Value
from documents.writing.patching.ods import OpenDocumentFile
from documents.writing.patching.text import TextFile
from documents.writing.patching.xlsx import ExcelFile

_MALFORMED = (BadZipFile, CompressionError, ExpatError, LookupError, StopIteration, ValueError)


class Original:
    """A file to be filled: XLSX, XLSM, ODS, CSV or TSV. Whatever goes wrong is a `FileError`."""

    def __init__(
        self,
        content: bytes,
        name: str,
        *,
        encoding: str | None = None,
        recognise: Recogniser = lambda cells: 0,
    ) -> None:
        self.name, self._recognise = name, recognise
        # Settled once: with marks in it, the file might be taken for another encoding.
        self._encoding = "" if is_workbook(content) else decode(content, name, encoding).encoding
        self._content, self.sheets = content, self._read(content)
        self.remarks = encoding_remarks(content, name, encoding)
        with self._naming_damage():
            self.extension = self._file.extension
            self.caveats = self._file.caveats()

    def __getstate__(self) -> dict[str, Any]:
        """An open archive cannot go to another process, which opens its own if it needs to."""
        return {name: value for name, value in vars(self).items() if name != "_file"}

    def obstacles(self, sheet: Sheet, changes: Changes) -> dict[Position, Obstacle]:
        with self._naming_damage():
            return self._file.obstacles(sheet.name, changes)

    def filled(self, sheet: Sheet, changes: Changes) -> bytes:
        """The result is read back before it is given out: no mark lands in the wrong cell."""
        with self._naming_damage():
            content = self._file.filled(sheet.name, changes)
        before = _cells(sheet)
        after = _cells(next(each for each in self._read(content) if each.name == sheet.name))
        written = all(is_same(after.get(at, ""), value) for at, value in changes.items())
        # A formula whose stored result was dropped reads as empty, so it is not in `after`.
        kept = all(at in changes or before.get(at) == text for at, text in after.items())
        if not (written and kept):
            cause = _("it could not be filled safely. Open it, save it as XLSX, and try again.")
            raise FileError(self.name, cause)
        return content

    def _read(self, content: bytes) -> Sequence[Sheet]:
        return read_sheets(content, self.name, encoding=self._encoding, recognise=self._recognise)

    @cached_property
    def _file(self) -> ExcelFile | OpenDocumentFile | TextFile:
        content = self._content
        if content.startswith(b"PK\x03\x04"):
            parts = open_archive(content, self.name).namelist()
            return OpenDocumentFile(content) if "content.xml" in parts else ExcelFile(content)
        if self.sheets[0].separator:
            return TextFile(content, self._encoding, self.sheets[0])
        cause = _(
            "this kind of file cannot be filled without losing parts of it. "
            "Open it, save it as XLSX, ODS or CSV, and try again."
        )
        raise FileError(self.name, cause)

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except _MALFORMED as error:
            raise damaged(self.name) from error


def number_in(text: str) -> Decimal | None:
    """What a cell holds, with either decimal mark."""
    try:
        number = Decimal(text.replace(",", "."))
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 12 else None


def is_same(text: str, value: Value) -> bool:
    return text == value if isinstance(value, str) else number_in(text) == value


def _cells(sheet: Sheet) -> dict[Position, str]:
    return {
        (row.line - 1, column): text
        for row in sheet.rows
        for column, text in enumerate(row.cells)
        if text
    }
