"""Topics as people write them: in a cell, as a subtitle, or as a sheet's name."""

import re
import unicodedata

from documents.text import one_line

_SECTION = re.compile(
    r"(?:tema|topic|th[eè]me|unidad|unit|bloque|cap[ií]tulo|chapter|chapitre) ?(\d+)\b(.*)", re.I
)


def is_section(text: str) -> bool:
    return _SECTION.fullmatch(text) is not None


def topic_of_title(title: str) -> str:
    """A bare "Tema 2" is topic 2."""
    found = _SECTION.fullmatch(title)
    return found[1] if found and not found[2].strip(" .:") else one_line(title)


def topic_of_cell(text: str) -> str:
    """A spreadsheet may write topic 1 as `1,00` or `1E+00`. Topic 1.10 is not 1.1, so it stays."""
    number = unicodedata.normalize("NFKC", text).replace(",", ".")
    if re.fullmatch(r"[1-9]\d{0,5}(\.0+)?|\d(\.\d+)?E\+0\d", number, re.ASCII | re.IGNORECASE):
        return f"{float(number):.10g}"
    return one_line(text)
