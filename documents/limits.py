"""How much of a file we are willing to read. Each limit is checked before the work it guards."""

from django.utils.translation import gettext as _

from documents.errors import FileError

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ARCHIVE_MEMBERS = 5_000
MAX_ROWS = 50_000
MAX_COLUMNS = 500
MAX_CELLS = 2_000_000
MAX_SHEETS = 100
MAX_DEPTH = 40
# Of a workbook's XML outside its rows, or in one of them. A parser holds all of these in memory.
MAX_ELEMENTS_AT_ONCE = 150_000
# A spreadsheet's own width, which its empty cells may take up.
MAX_WRITTEN_COLUMNS = 16_384


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        cause = _("the file is larger than %(limit)s MB.") % {"limit": MAX_BYTES // MEGABYTE}
        raise FileError(name, cause)


def check_table(name: str, rows: int = 0, cells: int = 0, text_length: int = 0) -> None:
    if rows > MAX_ROWS:
        raise FileError(name, _("it has more than %(limit)s rows.") % {"limit": MAX_ROWS})
    if cells > MAX_CELLS:
        raise too_many_values(name)
    if text_length > MAX_BYTES:
        raise too_much_text(name)


def check_sheets(count: int, name: str) -> None:
    if count > MAX_SHEETS:
        raise FileError(name, _("it has more than %(limit)s sheets.") % {"limit": MAX_SHEETS})


def too_wide(name: str, line: int | None = None) -> FileError:
    return FileError(name, _("it has more than %(limit)s columns.") % {"limit": MAX_COLUMNS}, line)


def too_much_text(name: str) -> FileError:
    cause = _("it holds more than %(limit)s MB of text.")
    return FileError(name, cause % {"limit": MAX_BYTES // MEGABYTE})


def too_much_formatting(name: str) -> FileError:
    cause = _("it has too many styles or empty cells. Copy the list into a new workbook.")
    return FileError(name, cause)


def too_deep(name: str) -> FileError:
    return FileError(
        name, _("it is nested more than %(limit)s levels deep.") % {"limit": MAX_DEPTH}
    )


def too_many_values(name: str) -> FileError:
    return FileError(name, _("it holds more than %(limit)s values.") % {"limit": MAX_CELLS})
