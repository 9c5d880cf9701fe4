"""A typed number, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction

from classroom.bank.content.limits import MOST_DIGITS
from documents.answers.numbers import values_of_digits

_SIGNS = str.maketrans("−–⁰¹²³⁴⁵⁶⁷⁸⁹⁻'’", "--0123456789-,,")
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>[0-9.,]*[0-9])[.,]?"
    r"(?: ?(?:[eE]|[x×*·] ?10 ?\^)(?P<exponent>[+-]?[0-9]{1,2})| ?/ ?(?P<over>[1-9][0-9]{0,9}))?"
)


def readings(typed: str) -> set[Fraction]:
    """All that it can mean, as the judge has it: `1.500` is 1.5 or 1500. Empty for no number.

    `3,5`, `-1 200`, `6e23`, `6·10^23` and `2/3` are numbers.
    """
    typed = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", typed).translate(_SIGNS)
    found = _NUMBER.fullmatch(re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b(?! ?/))", "", typed))
    if not found or len(found["digits"]) > MOST_DIGITS:
        return set()
    factor = Fraction(10) ** int(found["exponent"] or 0) / int(found["over"] or 1)
    return {
        Fraction(found["sign"] + (digits or "0")) * factor
        for digits in values_of_digits(found["digits"])
        if digits.count(".") < 2
    }


def written(number: Decimal) -> str:
    """With a point, and with an exponent only if it would be long without."""
    return f"{number:f}" if abs(number.adjusted()) < 12 else f"{number:e}"
