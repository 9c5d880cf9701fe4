"""Bytes to text, whichever program saved them."""

import codecs
import re
from dataclasses import dataclass

import charset_normalizer
from django.utils.translation import gettext as _

from documents.errors import FileError, excerpt
from documents.limits import check_size

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# What Excel saves on Windows, a Mac, MS-DOS and Central European Windows. Ties go to the first.
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_ALPHABETS = ["cp1251", "cp1253", "koi8_r", "iso8859_7", "cp1255", "cp1256", "gb18030"]
_COMMON_LETTERS = frozenset("áéíóúñüçàèòïêâôîûëöäãõœåøæßìù")
_EASTERN_LETTERS = frozenset("łżćśźńęąřěčšžůőűýăşţ")
_COMMON_SIGNS = frozenset("ºª¿¡«»“”‘’–—…€°·×±µ²³\xa0")
# Windows passes the five bytes that its code page leaves undefined straight through.
_WINDOWS_BYTES = {
    ord(c): b for b in range(128, 160) if (c := bytes([b]).decode("cp1252", "ignore"))
}
_SAMPLE = 200_000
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
    encoding = encoding or _detect(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        cause = _("there is no encoding called “%(encoding)s”.")
        raise FileError(name, cause % {"encoding": excerpt(encoding)}) from None
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = _("the text is not valid %(encoding)s. Save the file again as UTF-8.")
        raise FileError(name, cause % {"encoding": encoding}, row) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", sample)) > 2 + len(sample) // 50:
        raise FileError(name, _("this is neither text nor a spreadsheet that we can read."))
    return Decoded(_without_fence(_undo_double_encoding(text)), encoding)


def _detect(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE].rstrip(b"\x00")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 8 + 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    # Older encodings almost never spell valid UTF-8, so a few good sequences settle it.
    lenient = data.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd") - data.count("\ufffd".encode())
    if damaged * 2 <= len(re.findall(r"[^\x00-\x7f\ufffd]", lenient[:_SAMPLE])):
        return "utf-8"
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if in_runs * 2 > len(re.findall(rb"[\x80-\xff]", sample)):
        guess = charset_normalizer.from_bytes(sample, cp_isolation=_OTHER_ALPHABETS).best()
        if guess:
            return guess.encoding
    readings = {each: _undo_double_encoding(sample.decode(each, "replace")) for each in _LATIN}
    return max(_LATIN, key=lambda encoding: _plausibility(readings[encoding]))


def _plausibility(text: str) -> int:
    """How much like European writing it looks. General detectors need longer texts."""
    score = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        char, at = found.group(), found.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        if char == "\ufffd":
            score -= 1000
        elif char.lower() in _COMMON_LETTERS:
            score += -2 if char.isupper() and before.islower() else 2
        elif char.lower() in _EASTERN_LETTERS:
            score += -2 if char.isupper() and before.islower() else 1
        elif char in _COMMON_SIGNS:
            inside_a_word = before.isalpha() and after.isalpha()
            score += -1 if inside_a_word and char not in "’·\xa0" else 2
        else:
            score -= 2
    return score


def _without_fence(text: str) -> str:
    """Text copied from a chat or a wiki comes between lines of ```. Its line numbers stay."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"^ *```\w* *(?=\r?$)", "", text, flags=re.MULTILINE)


def _undo_double_encoding(text: str) -> str:
    """Mends `NÃºÃ±ez`, which Excel makes of UTF-8 when it opens and saves it as Windows text.

    Line by line, since those that were typed in afterwards are right as they are.
    """
    if not re.search("Ã|Â|â€|ï»¿", text):
        return text
    return re.sub(r"[^\r\n]+", lambda line: _as_utf8(line[0]), text)


def _as_utf8(line: str) -> str:
    try:
        return line.translate(_WINDOWS_BYTES).encode("latin-1").decode("utf-8-sig")
    except UnicodeError:
        return line
