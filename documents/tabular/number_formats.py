"""A workbook's value as its cell shows it: `78%`, `1/3`, `2.50 €`, `14 Jul 1789`."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from django.utils import dateformat

LONGEST_CODE = 100
LARGEST = 1e15
_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_SECTION = re.compile(rf"(?:{_LITERAL}|[^;])*")
_FRACTION = r"(?P<whole>[#0?]+\\? )?[#0?]+/(?P<under>[1-9]\d{0,5}|[#0?]{1,6})"
_DIGITS = r"(?P<units>[#0?][#0?,]*)(?:\.(?P<places>[#0?]{0,12}))?(?P<exponent>E[+-]0+)?"
_NUMBER_PART = re.compile(rf"{_LITERAL}|(?P<fraction>{_FRACTION})|{_DIGITS}")
_DATE_PART = re.compile(rf"{_LITERAL}|am/pm|y+|m+|d+|h+|s+", re.IGNORECASE)
_DATE_FIELDS = {
    "d": "j",
    "dd": "d",
    "ddd": "D",
    "dddd": "l",
    "yy": "y",
    "yyyy": "Y",
    "am/pm": "A",
    "m": "n",
    "mm": "m",
    "mmm": "M",
    "mmmm": "F",
    "h": "G",
    "hh": "H",
    "s": "s",
    "ss": "s",
}
# Each computer shows these in its own way, so they are left to be read as ISO dates.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy", "m/d/yy h:mm")


def shown(value: object, code: str) -> object:
    """The value itself, where the format adds nothing or is not understood."""
    if isinstance(value, bool) or len(code) > LONGEST_CODE or code in _LOCAL_DATES:
        return value
    sections = [section for section in _SECTION.findall(code) if section] or [""]
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value)
    if isinstance(value, datetime.datetime):
        return _date(value, sections[0])
    if isinstance(value, int | float) and abs(value) < LARGEST:
        if value < 0 and len(sections) > 1 and sections[1] != "@":
            return _number(Decimal(str(-value)), sections[1]) or value
        text = _number(Decimal(str(abs(value))), sections[0])
        return "-" * (value < 0) + text if text else value
    return value


def _number(number: Decimal, code: str) -> str:
    if sum(bool(part["fraction"] or part["units"]) for part in _NUMBER_PART.finditer(code)) != 1:
        return ""
    if "%" in re.sub(_LITERAL, "", code):
        number *= 100

    def written(part: re.Match[str]) -> str:
        if part["fraction"]:
            return _fraction(Fraction(number), part["under"], mixed=bool(part["whole"]))
        return _digits(number, part) if part["units"] else _literal(part[0])

    return _NUMBER_PART.sub(written, code)


def _digits(number: Decimal, part: re.Match[str]) -> str:
    places = part["places"] or ""
    if part["exponent"]:
        return f"{float(number):.{len(places)}E}"
    rounded = (number * 10 ** len(places)).to_integral_value(ROUND_HALF_UP).scaleb(-len(places))
    grouping = "," if "," in part["units"] else ""
    units, _point, decimals = f"{rounded:{grouping}.{len(places)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return units.zfill(part["units"].count("0")) + f".{decimals}" * bool(decimals)


def _fraction(number: Fraction, under: str, *, mixed: bool) -> str:
    is_fixed = under[0] in "123456789"
    parts = int(under) if is_fixed else number.limit_denominator(10 ** len(under) - 1).denominator
    count = round(number * parts)
    if not mixed:
        return f"{count}/{parts}"
    whole, rest = divmod(count, parts)
    return " ".join([str(whole)] * bool(whole or not rest) + [f"{rest}/{parts}"] * bool(rest))


def _date(moment: datetime.datetime, code: str) -> str:
    def written(part: re.Match[str]) -> str:
        field = _DATE_FIELDS.get(part[0].lower(), "")
        if field in ("n", "m") and ":" in code[max(part.start() - 1, 0) : part.end() + 1]:
            field = "i"  # beside a colon, they are minutes
        elif field in ("G", "H") and "am/pm" in code.lower():
            field = field.lower()
        return dateformat.format(moment, field) if field else _literal(part[0])

    return _DATE_PART.sub(written, code)


def _literal(part: str) -> str:
    """Brackets hold a colour, a condition or `$€-40C`. `_` and `*` only pad."""
    if part.startswith("[$"):
        return part[2:-1].partition("-")[0]
    return {'"': part[1:-1], "\\": part[1:]}.get(part[0], "")
