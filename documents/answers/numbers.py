"""The ways to spell a number: digits with either decimal mark, words, and Roman numerals."""

import re

from text_to_num import alpha2digit

from documents.text import fold

LANGUAGES = ("en", "es", "fr")
ORDINAL = "º"

# The library wants the accents and hyphens that people leave out.
_SPELLINGS = {
    "en": {},
    "es": {
        r"(?<=veinti)dos": "dós",
        r"(?<=veinti)tres": "trés",
        r"(?<=veinti)seis": "séis",
    },
    "fr": {
        r"\bzero": "zéro",
        r"ieme\b": "ième",
        r"\bquatre vingt": "quatre-vingt",
        r"\bdix (?=sept|huit|neuf)": "dix-",
    },
}
_SPANISH_ORDINALS = ("tercer", "cuart", "quint", "sext", "septim", "octav", "noven", "decim")
# These stay words for the library: it knows no Spanish ordinal, and the rest have other meanings.
_SMALL = {
    **dict.fromkeys(("zero", "cero"), "0"),
    **dict.fromkeys(("one", "uno", "una", "un", "une"), "1"),
    **dict.fromkeys(("first", "primer", "primero", "primera", "premier", "premiere"), "1º"),
    **dict.fromkeys(("second", "seconde", "deuxieme", "segundo", "segunda"), "2º"),
    "tercer": "3º",
    **{stem + end: f"{n}º" for n, stem in enumerate(_SPANISH_ORDINALS, 3) for end in "oa"},
}
_ROMAN = re.compile(r"(x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


def in_digits(text: str, language: str) -> str:
    """`treinta y dos bits` gives `32 bits`. A text with no number word stays as it is."""
    spaced = re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", text)
    for plain, proper in _SPELLINGS[language].items():
        spaced = re.sub(plain, proper, spaced, flags=re.IGNORECASE)
    converted = alpha2digit(spaced, language, relaxed=True, signed=False, ordinal_threshold=2)
    return text if converted == spaced else converted


def is_number_word(word: str) -> bool:
    if is_roman(word) or fold(word) in _SMALL:
        return True
    return any(in_digits(word, each)[0].isdigit() for each in LANGUAGES)


def is_roman(word: str) -> bool:
    return bool(_ROMAN.fullmatch(word))


def values_of_digits(digits: str) -> frozenset[str]:
    """What they can mean: `3,50` is 3.5, and `1.500` is 1500 or `1,500` but never `1,5`."""
    decimal = digits.replace(",", ".")
    grouped = _GROUPED.fullmatch(digits)
    if not grouped:
        return frozenset([_trimmed(decimal)])
    whole = grouped[1].replace(grouped[2], "")
    return frozenset([_trimmed(f"{whole}.{grouped[3]}")] if grouped[3] else [whole, decimal])


def values_of_word(word: str, *, follows_a_word: bool) -> frozenset[str]:
    """The numbers that a word may stand for. X is left out: chromosome X is not chromosome 10."""
    plain = fold(word)
    if plain in _SMALL:
        return frozenset([_SMALL[plain]])
    roman = _ROMAN.fullmatch(plain)
    if not roman or plain == "x" or (len(plain) == 1 and not follows_a_word):
        return frozenset()
    value = 10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])
    return frozenset([str(value), f"{value}{ORDINAL}"])


def _trimmed(decimal: str) -> str:
    if decimal.count(".") != 1:
        return decimal
    whole, fraction = decimal.split(".")
    return f"{whole or 0}.{fraction}".rstrip("0").rstrip(".")
