"""A course in packed form, and its file: JSON in gzip, whose checksum shows any damage."""

import gzip
import io
import re
import zlib
from types import ModuleType
from typing import Annotated, Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _

from accounts.courses.models import Course
from accounts.courses.services.courses import LONGEST_NAME
from accounts.hooks import modules_named
from classroom.copies import frame
from documents import limits
from documents.errors import FileError, excerpt
from refusals import Refused, gettext_noop
from refusals.wording import explain

EXTENSION = "recreo"
FORMAT = 1
MOST_MEGABYTES = 30
MOST_UNPACKED_MEGABYTES = 60
_OPENING = b'{"recreo_course":'
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class Luggage(NamedTuple):
    name: str
    parts: dict[str, Any]  # each app's `Packed`


class _File(msgspec.Struct):
    recreo_course: int
    name: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)] = ""
    parts: dict[str, msgspec.Raw] = {}


def packers() -> dict[str, ModuleType]:
    return {"course": frame, **modules_named("carrying")}


def packed(course: Course) -> Luggage:
    return Luggage(course.name, {label: app.pack(course) for label, app in packers().items()})


def written(course: Course) -> bytes:
    text = msgspec.json.encode({"recreo_course": FORMAT, **packed(course)._asdict()})
    file = gzip.compress(text, compresslevel=6, mtime=0)
    if len(file) > MOST_MEGABYTES * limits.MEGABYTE or _excess(text):
        message = gettext_noop(
            "A course's file holds at most %(most)s MB, and this course is larger. "
            "Remove some of its pictures, or export its questions by topic."
        )
        raise Refused("course_too_large", message, most=MOST_MEGABYTES)
    return file


def check_size(size: int, name: str) -> None:
    if size > MOST_MEGABYTES * limits.MEGABYTE:
        raise FileError(
            name, _("the file is larger than %(limit)s MB.") % {"limit": MOST_MEGABYTES}
        )


def read(data: bytes, name: str) -> Luggage:
    """Raises FileError."""
    text, apps = _unzipped(data, name), packers()
    try:
        file = msgspec.json.decode(text, type=_File)
        if file.recreo_course > FORMAT or file.parts.keys() - apps.keys():
            raise FileError(name, _("it comes from a newer Recreo. Update this site first."))
        parts = {label: _part(app, file.parts.get(label)) for label, app in apps.items()}
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _damaged(name, excerpt(str(error), 200)) from None
    except Refused as refusal:
        raise _damaged(name, explain(refusal)) from None
    return Luggage(file.name, parts)


def _part(app: ModuleType, text: msgspec.Raw | None) -> Any:
    """An older file lacks the parts that came later."""
    part = app.Packed() if text is None else msgspec.json.decode(text, type=app.Packed)
    return app.check(part) if hasattr(app, "check") else part


def _unzipped(data: bytes, name: str) -> bytes:
    check_size(len(data), name)
    foreign = FileError(name, _("it is not a course exported from Recreo."))
    if not data.startswith(b"\x1f\x8b"):
        raise foreign
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_longest() + 1)
    except (OSError, EOFError, zlib.error):
        raise FileError(name, _("it is damaged or cut short. Export the course again.")) from None
    if not text.startswith(_OPENING):
        raise foreign
    if cause := _excess(text):
        raise FileError(name, cause)
    if b"\\u0000" in text and _NUL.search(text):
        raise _damaged(name, "U+0000")
    return text


def _longest() -> int:
    return MOST_UNPACKED_MEGABYTES * limits.MEGABYTE


def _excess(text: bytes) -> str:
    if len(text) > _longest():
        return _("it unpacks to more than %(limit)s MB.") % {"limit": MOST_UNPACKED_MEGABYTES}
    if text.count(b",") > limits.MAX_CELLS:
        return _("it holds more than %(limit)s values.") % {"limit": limits.MAX_CELLS}
    return ""


def _damaged(name: str, where: str) -> FileError:
    return FileError(name, _("it holds something that a course cannot: %(what)s") % {"what": where})
