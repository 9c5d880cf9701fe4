"""Cuts an answer into the words, numbers and signs that count. Prose's punctuation is dropped."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from documents.answers import numbers, words
from documents.text import fold


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    SIGN = auto()


@dataclass(frozen=True)
class Token:
    kind: Kind
    written: str
    plain: str
    # The numbers that it may stand for.
    values: frozenset[str] = frozenset()
    is_optional: bool = False
    is_acronym: bool = False
    # Surely a unit's symbol, whose case counts.
    is_unit: bool = False


_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_SAME_SIGNS = str.maketrans(
    {"≤": "<=", "≥": ">=", "→": "->", "÷": "/", "⁄": "/"}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×⋅", "*")
    | dict.fromkeys("’‘′´", "'")
)
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelt)
    for pattern, spelt in (
        (r"\*\*", "^"),
        ("!=", "≠"),
        (r"\^[({](-?\w+)[)}]", r"^\1"),
        (r"\^(?=[+-](?!\w))", ""),  # an ion's charge
        (r"(?<=l)·(?=l)", ""),
        (r"·|(?<=\d) ?x ?(?=\d)", "*"),
        (r"(?<=\d)'(?=\d)", ","),
        (r"(?<![\d.,])\d{1,3}(?: \d{3})+\b", lambda found: found[0].replace(" ", "")),
        (r"(?<=\d) ?(per ?cent|por (ciento|100)|pour (cent|100))\b", "%"),
        (r"^(minus|menos|moins) (?=\d)", "-"),
        (r"(?<=\w\w)'s\b", ""),
        (r"\b([ld])'(?=\w)", r"\1' "),
    )
]
_ORDINAL_MARK = re.compile(
    r"(?<=\d)(\.?[ºªᵉʳ]+|(st|nd|rd|th|er|[eè]re|i?[eè]me|[eoa](?= \w{3}))\b)"
)
_PIECE = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:[.,]\d+)*º?|[^\W\d_º]+|\S")
_OPERATOR = re.compile(r"[+*^=<>√≠]|\b(\d+|\w) ?[-/] ?(\d+|\w)\b|^-")
_PROSE = frozenset(".,;:!¡?¿\"«»“”…'_")
_BRACKETS = frozenset("()[]{}")
_LONGEST_ACRONYM = 5


def is_formula(text: str) -> bool:
    return bool(_OPERATOR.search(_respelt(text)))


@lru_cache(maxsize=256)
def tokens(text: str) -> tuple[Token, ...]:
    text = _respelt(text)
    # With no words in it, as `[0, 1)`, its brackets are no aside.
    formula = bool(_OPERATOR.search(text)) or not re.search(r"[^\W\d_]{2}", text)
    pieces = [piece for piece in _PIECE.finditer(text) if _counts(piece, formula=formula)]
    found: list[Token] = []
    for piece in pieces:
        written = piece[0]
        if written[0].isalpha() and written != numbers.ORDINAL:
            found.append(_word(piece, found, is_last=piece is pieces[-1]))
        elif any(map(str.isdecimal, written)):
            is_ordinal = written.endswith(numbers.ORDINAL)
            values = frozenset([written]) if is_ordinal else numbers.values_of_digits(written)
            found.append(Token(Kind.NUMBER, written, written, values))
        else:
            found.append(Token(Kind.SIGN, written, written))
    return tuple(found)


def _respelt(text: str) -> str:
    """One spelling for each sign. Unicode's own would turn `2³` into `23`, and `1½` into `11/2`."""
    text = re.sub(r"º(?= ?[CF]\b)", "°", text)
    text = _ORDINAL_MARK.sub("\0", text)
    text = re.sub(f"[{_RAISED}]+", r"^\g<0>", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text).translate(_SAME_SIGNS)
    text = unicodedata.normalize("NFKC", text).translate(_SAME_SIGNS).replace("\0", numbers.ORDINAL)
    for pattern, spelt in _RESPELLINGS:
        text = pattern.sub(spelt, text)
    return text.strip()


def _counts(piece: re.Match[str], *, formula: bool) -> bool:
    sign, before, after = piece[0], piece.string[: piece.start()], piece.string[piece.end() :]
    ends_a_symbol = bool(re.search(r"(\d|\)|(?<![\w'])\w)'*$", before))
    if sign == "-":
        is_negative = before.endswith(" ") and not after.startswith(" ")
        is_hyphen = re.search(r"\w ?$", before) and re.match(r" ?\w", after)
        return formula or is_negative or not is_hyphen
    if sign == "!":
        return ends_a_symbol and "¡" not in before
    if sign == "'":
        return ends_a_symbol and not re.match(r"[^\W\d]", after) and not _is_elided(before)
    if sign == ":":
        return formula
    return formula if sign in _BRACKETS else sign not in _PROSE


def _is_elided(before: str) -> bool:
    return bool(re.search(r"\b[ldLD]$", before))


def _word(piece: re.Match[str], earlier: list[Token], *, is_last: bool) -> Token:
    written = piece[0]
    follows_a_word = bool(earlier) and earlier[-1].kind is Kind.WORD and len(earlier[-1].plain) > 2
    return Token(
        Kind.WORD,
        written,
        fold(written),
        numbers.values_of_word(written, follows_a_word=follows_a_word),
        is_optional=not is_last and _is_link(piece),
        is_acronym=bool(re.fullmatch(f"[A-Z]{{2,{_LONGEST_ACRONYM}}}s?", written)),
        is_unit=_is_unit(piece, earlier),
    )


def _is_link(piece: re.Match[str]) -> bool:
    """The A of `vitamin A deficiency` is no article, nor that of `a + b`; nor is `in-order` two."""
    written, text = piece[0], piece.string
    after = text[piece.end() :]
    if written.lower() in ("l", "d"):
        return after.startswith("'")
    if written.lower() not in words.LINKS or not re.match(r" [\w(«\"“]", after):
        return False
    if len(written) == 1 and _OPERATOR.search(text):
        return False
    is_shouted = text.isupper()
    return is_shouted or not written.isupper() or piece.span() == (0, 1)


def _is_unit(piece: re.Match[str], earlier: list[Token]) -> bool:
    written, before = piece[0], piece.string[: piece.start()]
    if not words.UNIT.fullmatch(written):
        return False
    # The H of `C6H12O6` follows a number too, but not one that stands alone.
    is_measured = re.search(r"(?<!\w)\d+ ?[°/]?$|°$", before)
    is_compound = before.endswith(("/", "*")) and any(token.is_unit for token in earlier)
    is_written_so = written not in (written.lower(), written.upper(), written.title(), "pH")
    return bool(is_measured or is_compound or is_written_so)
