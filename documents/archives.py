"""Opens the ZIP inside a workbook, once its unpacked size is known to be bearable."""

import io
import zipfile

from django.utils.translation import gettext as _

from documents import limits
from documents.errors import FileError


def open_archive(data: bytes, name: str) -> zipfile.ZipFile:
    limits.check_size(len(data), name)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise damaged(name) from None
    members = archive.infolist()
    # zipfile never gives more bytes than a member declares.
    unpacked = sum(member.file_size for member in members)
    if unpacked > limits.MAX_UNPACKED_BYTES or len(members) > limits.MAX_ARCHIVE_MEMBERS:
        cause = _("it unpacks to more than %(size)s MB or %(parts)s parts.") % {
            "size": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
            "parts": limits.MAX_ARCHIVE_MEMBERS,
        }
        raise FileError(name, cause)
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise damaged(name)
    return archive


def damaged(name: str) -> FileError:
    return FileError(
        name, _("the workbook is damaged or has a password. Open it and save a plain copy.")
    )
