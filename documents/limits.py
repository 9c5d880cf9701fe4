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


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        cause = _("the file is larger than %(limit)s MB.") % {"limit": MAX_BYTES // MEGABYTE}
        raise FileError(name, cause)


def too_deep(name: str) -> FileError:
    return FileError(
        name, _("it is nested more than %(limit)s levels deep.") % {"limit": MAX_DEPTH}
    )


def too_many_values(name: str) -> FileError:
    return FileError(name, _("it holds more than %(limit)s values.") % {"limit": MAX_CELLS})
