"""Dates of birth. They only decide who starts, so a doubtful one is dropped, with a remark."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from documents.text import fold

_MONTHS = {
    name: number
    for language in (
        "ene feb mar abr may jun jul ago sep oct nov dic",
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "jan fev mar avr mai juin juil aou sep oct nov dec",
        "gen feb mar abr mai jun jul ago set oct nov des",
    )
    for number, name in enumerate(language.split(), 1)
}
_NUMERIC = re.compile(r"(\d{1,4})[-/. ](\d{1,2})[-/. ](\d{1,4})(?:[ T].*)?", re.ASCII)
_EXCEL_EPOCH = datetime.date(1899, 12, 30)


def day_comes_first(values: Iterable[str]) -> bool | None:
    """What a column shows of its order. None when `01/02/2004` could be either."""
    found = [_NUMERIC.fullmatch(value) for value in values]
    pairs = [(int(date[1]), int(date[2])) for date in found if date and len(date[1]) < 4]
    if any(first > 12 for first, _second in pairs):
        return True
    if any(second > 12 for _first, second in pairs):
        return False
    return None if any(first != second for first, second in pairs) else True


def parse_birth(value: str, *, day_first: bool) -> datetime.date | None:
    with suppress(ValueError):
        if re.fullmatch(r"[0-9]{5}", value):
            return _EXCEL_EPOCH + datetime.timedelta(days=int(value))
        if found := _NUMERIC.fullmatch(re.sub(r"\A(\d{4})(\d\d)(\d\d)\Z", r"\1-\2-\3", value)):
            first, second, third = map(int, found.groups())
            if len(found[1]) == 4:
                return datetime.date(first, second, third)
            return _date(third, *((second, first) if day_first else (first, second)))
        names = re.findall(r"[a-z]{3,}", fold(value))
        months = [m for name in names if (m := _MONTHS.get(name[:4]) or _MONTHS.get(name[:3]))]
        day, year = map(int, re.findall(r"[0-9]{1,4}", value))
        return _date(year, months[-1], day) if months else None
    return None


def _date(year: int, month: int, day: int) -> datetime.date:
    if year < 100:
        year += 2000 if year < 30 else 1900
    return datetime.date(year, month, day)
