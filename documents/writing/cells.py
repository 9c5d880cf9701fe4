"""What may go into a cell, and how users' text is kept from becoming a formula."""

import re
from decimal import Decimal

Cell = str | int | Decimal | None

# XML cannot hold these, and UTF-8 cannot hold a lone surrogate.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def as_csv_text(cell: Cell, *, decimal_mark: str = ".") -> str:
    """A CSV has no types, so text that a spreadsheet would run gets an apostrophe in front."""
    if cell is None:
        return ""
    if isinstance(cell, str):
        return f"'{writable(cell)}" if _FORMULA.match(cell) else writable(cell)
    return str(cell).replace(".", decimal_mark)
