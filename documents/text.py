"""Tidying and comparing what people type. Free of Django."""

import re
import unicodedata

# Terminal colours, controls, lone surrogates, soft hyphens, direction marks and zero-width spaces.
# Joiners stay: emoji and Persian names need them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
_UNACCENTED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Splitting a text into its words would take fifteen times its size.
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_WORD = re.compile(r"[^\W_]+")


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def one_line(text: str) -> str:
    """Without invisible characters, and with single spaces."""
    return _ODD_SPACE.sub(" ", visible(text)).strip()


def tidy(text: str) -> str:
    """As `one_line`, but line breaks stay."""
    lines = (_ODD_SPACE.sub(" ", line).strip() for line in visible(text).splitlines())
    return "\n".join(line for line in lines if line)


def fold(text: str) -> str:
    """Lower case, with no accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_UNACCENTED)


def words(text: str) -> list[str]:
    """The folded words and numbers of a text."""
    return _WORD.findall(fold(text))


def key(text: str) -> str:
    """What is left of a heading when case, accents, spaces and punctuation are ignored."""
    return "".join(words(text))


def listing(text: str) -> frozenset[str]:
    """A set of words, written as a paragraph."""
    return frozenset(text.split())
