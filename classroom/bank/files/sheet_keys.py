"""Which answers a row's key names: as `r2`, `B`, `2` or their text, as most rows have it."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from unicodedata import normalize

from django.utils.translation import gettext as _

from classroom.bank.files import platforms
from classroom.bank.files.drafts import Unusable
from documents.errors import FileError, excerpt
from documents.tabular import Table
from documents.text import fold, key, one_line

CHOICE_WORDS = (
    *("r", "answer", "choice", "option", "respuesta", "opción", "resposta", "opció"),
    *("réponse", "choix", "proposition"),
)
NAMED = re.compile(rf"(?:{'|'.join(map(fold, CHOICE_WORDS))})\s*([1-9][0-9]?|(?<=\s)[a-z])")
# A template's keys are numbers, whatever else they could be.
TEMPLATE = "template"
_MARK = re.compile(r"\(?([a-z]|[1-9][0-9]?)(?:[.,]0+)?(?:e\+?0+)?[.)]?")
_ONE = r"(?:r?[1-9][0-9]?|[a-z])"
# Where the comma marks decimals, a spreadsheet stores `1,3` as 1.3.
_BETWEEN = r"\s*+[,;/|+&.]\s*+|\s++(?:and |y |et )?"
_SEVERAL = re.compile(rf"{_ONE}(?:(?:{_BETWEEN}){_ONE})++,?")


def usual_way(table: Table, rows: Sequence[tuple[str, Sequence[str]]]) -> str:
    """How most rows, each a key and its choices, name their answer. Empty if two ways tie."""
    votes = Counter(way for cell, choices in rows for way in _readings(cell, choices))
    if table.header and "br" in table.columns and key(table.header[table.columns["br"]]) == "br":
        votes["name"] += 1  # the school's own heading
    if "choices" in table.columns:
        votes["text"] += 1  # what `read_questions` writes
    (way, most), (_way, next_most), *_rest = [*votes.most_common(), ("", 0), ("", 0)]
    widest = max((sum(map(bool, choices)) for _cell, choices in rows), default=0)
    given = {cell for cell, _choices in rows}
    # Programs count a list's places from 0, and people count columns from 1.
    if (
        way == "number"
        and ("0" in given or "choices" in table.columns)
        and str(widest) not in given
    ):
        cause = _(
            "the right answers seem to be counted from 0. Count them from 1, or write r1, r2…"
        )
        raise FileError(table.file, cause)
    numbered = votes["number"] + sum(bool(_several(*row)) for row in rows)
    if table.header and platforms.numbers_its_answers(table.header) and numbered >= most:
        return TEMPLATE
    return way if most > next_most else ""


def named_by(cell: str, choices: Sequence[str], way: str) -> list[str]:
    """Raises Unusable."""
    readings, several = _readings(cell, choices), _several(cell, choices)
    if way == TEMPLATE:
        if several and "number" not in readings:
            return several
        way = "number"
    if way in readings:
        return [readings[way]]
    if way == "text":
        # Among answers given as text, a stray "2" is a slip and not the second one.
        readings = {way: answer for way, answer in readings.items() if way == "name"}
        several = []
    shown = {"cell": excerpt(cell)}
    if len(set(readings.values())) > 1:
        raise Unusable(
            _("“%(cell)s” could be an answer's place or its text. Write r1, r2…") % shown
        )
    if readings or not cell:
        return list(set(readings.values()))
    if several := several or _listed(cell, choices):
        return several
    raise Unusable(_("its right answer, “%(cell)s”, is none of its answers.") % shown)


def _at(mark: str, choices: Sequence[str]) -> str:
    place = int(mark) - 1 if mark.isdigit() else ascii_lowercase.index(mark)
    return choices[place] if place < len(choices) else ""


def _readings(cell: str, choices: Sequence[str]) -> dict[str, str]:
    """The answer that the cell means, if it is read as `r2`, as `B`, as `2`, or as its text."""
    cell, found = one_line(cell), {}
    if named := NAMED.fullmatch(fold(cell)):
        found["name"] = _at(named[1], choices)
    elif mark := _MARK.fullmatch(normalize("NFKC", cell).lower()):
        found["number" if mark[1].isdigit() else "letter"] = _at(mark[1], choices)
    for same in (one_line, lambda text: fold(one_line(text))):
        if cell and len(alike := {each for each in choices if same(each) == same(cell)}) == 1:
            found["text"] = alike.pop()
            break
    return {way: answer for way, answer in found.items() if answer}


def _several(cell: str, choices: Sequence[str]) -> list[str]:
    if len(cell) > 200 or not _SEVERAL.fullmatch(cell.lower()):
        return []
    marks = filter(None, re.split(_BETWEEN, cell.lower()))
    answers = [_at(re.sub(r"r(?=\d)", "", mark), choices) for mark in marks]
    return answers if all(answers) else []


def _listed(cell: str, choices: Sequence[str]) -> list[str]:
    """Several answers by their texts, which may have commas of their own."""
    rest, found = cell, []
    for choice in sorted(filter(None, choices), key=len, reverse=True):
        rest, times = re.subn(
            rf"(?:^|[,;|\n] ?){re.escape(choice)}(?= ?[,;|\n]|$)", "", rest, count=1
        )
        found += [choice] * times
    return [] if rest.strip(",;| \n") else found
