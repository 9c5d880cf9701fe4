"""Bytes to text, whichever program saved them."""

import codecs
import re
from dataclasses import dataclass

import chardet
import ftfy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from documents.errors import FileError, Remark, excerpt
from documents.limits import check_size
from documents.text import one_line

# Those that a page offers. An option may name any other.
ENCODINGS = {
    "cp1252": gettext_lazy("Western European (Windows 1252)"),
    "mac-roman": gettext_lazy("Western European (Mac Roman)"),
    "cp850": gettext_lazy("Western European (MS-DOS 850)"),
    "cp1250": gettext_lazy("Central European (Windows 1250)"),
    "cp1257": gettext_lazy("Baltic (Windows 1257)"),
    "cp1254": gettext_lazy("Turkish (Windows 1254)"),
    "cp1253": gettext_lazy("Greek (Windows 1253)"),
    "cp1251": gettext_lazy("Cyrillic (Windows 1251)"),
    "koi8-r": gettext_lazy("Cyrillic (KOI8-R)"),
    "cp1255": gettext_lazy("Hebrew (Windows 1255)"),
    "cp1256": gettext_lazy("Arabic (Windows 1256)"),
    "gb18030": gettext_lazy("Chinese (GB 18030)"),
}
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What Excel saves on Windows, a Mac and MS-DOS. Each one added makes short files harder to tell.
_WESTERN = ["cp1252", "mac-roman", "cp850"]
_DECLARED_IN_XML = re.compile(
    rb"\s*<\?xml[^>]*encoding=[\"'](?!utf|us-ascii|iso-8859-1\b)([\w.-]+)", re.IGNORECASE
)
# Python's codecs for domain names, which take quadratic time.
_NOT_FOR_FILES = ("idna", "punycode")
_SAMPLE = 200_000
_SHOWN_LENGTH = 40
_FOREIGN = {
    b"%PDF-": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"{\\rtf": "RTF",
    b"\x1f\x8b": "gzip",
    b"PK\x03\x04": "ZIP",
}


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # writes the text back as it came, byte-order mark included


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    check_size(len(data), name)
    for start, kind in _FOREIGN.items():
        if data.startswith(start):
            cause = _("this is a %(kind)s file. Save the list as CSV or as an Excel workbook.")
            raise FileError(name, cause % {"kind": kind})
    encoding = _known(encoding, name) if encoding else _guessed(data, name)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = _("the text is not valid %(encoding)s. Save the file again as UTF-8.")
        raise FileError(name, cause % {"encoding": encoding}, row) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", sample)) > 2 + len(sample) // 50:
        raise _not_text(name)
    return Decoded(_without_fence(_ungarbled(text)), encoding)


def assumed_encoding(data: bytes, name: str, encoding: str | None = None) -> list[Remark]:
    """What to say of a text file that `decode` has read: nothing, unless it had to assume."""
    if encoding or (guessed := _guessed(data, name)).startswith("utf"):
        return []
    cause = _(
        "it is not in Unicode, so its encoding was assumed to be %(encoding)s. "
        "If its letters look wrong, choose another encoding."
    )
    return [Remark(name, cause % {"encoding": ENCODINGS.get(guessed, guessed)})]


def readings(data: bytes) -> dict[str, str]:
    """A few of a file's words in each of `ENCODINGS`, unless it is in Unicode or is no text."""
    if data.startswith(tuple(_FOREIGN)) or b"\0" in data[:1000]:
        return {}
    try:
        data.decode()
    except UnicodeDecodeError as error:
        start = max(0, error.start - _SHOWN_LENGTH)
    else:
        return {}
    shown = b""
    for word in re.findall(rb"[A-Za-z\x80-\xff]+", data[start : start + _SAMPLE]):
        if len(shown) < _SHOWN_LENGTH and any(byte > 127 and byte not in shown for byte in word):
            shown += word[:_SHOWN_LENGTH] + b" "
    return {each: one_line(shown.decode(each, "replace")) for each in ENCODINGS}


def _guessed(data: bytes, name: str) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _WESTERN, compat_names=False
    )["encoding"]
    if found in _WESTERN and (declared := _DECLARED_IN_XML.match(data)):
        return codecs.lookup(_known(declared[1].decode(), name)).name
    if found is None and not data.isascii():
        raise _not_text(name)
    return "utf-8" if found in ("ascii", None) else str(found)


def _known(encoding: str, name: str) -> str:
    try:
        is_known = codecs.lookup(encoding).name not in _NOT_FOR_FILES and "a".encode(encoding)
    except (LookupError, ValueError):
        is_known = False
    if not is_known:
        cause = _("there is no encoding called “%(encoding)s”.")
        raise FileError(name, cause % {"encoding": excerpt(encoding)})
    return encoding


def _not_text(name: str) -> FileError:
    return FileError(name, _("this is neither text nor a spreadsheet that we can read."))


def _without_fence(text: str) -> str:
    """Text copied from a chat or a wiki comes between lines of ```. Its line numbers stay."""
    if not re.match(r"\s*```", text):
        return text
    return re.sub(r"^ *```\w* *(?=\r?$)", "", text, flags=re.MULTILINE)


def _ungarbled(text: str) -> str:
    """Mends `NÃºÃ±ez`, which Excel makes of UTF-8 when it opens and saves it as Windows text."""
    if not any(sign in text for sign in ("Ã", "Â", "â€", "ï»¿")):
        return text
    return ftfy.fix_encoding(text).lstrip("\ufeff")
