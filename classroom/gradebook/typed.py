"""Reads marks as a teacher types them, or pastes them from a spreadsheet."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.utils.formats import localize
from django.utils.translation import gettext as _

from accounts.courses.models import Place
from classroom.gradebook.cells import EMPTY, Cell
from classroom.gradebook.directory import Directory
from classroom.gradebook.models import Standing
from classroom.marking import TOP_MARK, rounded
from documents.errors import excerpt
from documents.text import key
from refusals import Malformed, gettext_noop
from refusals.wording import explain

LONGEST_PASTE = 500_000
LONGEST_LINE = 500
MOST_PROBLEMS = 20

_NUMBER = r"[0-9]{1,4}(?:[.,'][0-9]{1,20})?"
_WHO_THEN_MARK = re.compile(rf"(.*?)[\s,]+({_NUMBER}|[^\W\d]+|-)")
_ABSENT = "absent, absente, absence, abs, ausente, falta, np, no presentado, no presentada"
_EXCUSED = "excused, ex, justificada, justificado, excusé, excusée, justifiée"
_WORDS = {
    **dict.fromkeys(map(key, _ABSENT.split(",")), Standing.ABSENT),
    **dict.fromkeys(map(key, _EXCUSED.split(",")), Standing.EXCUSED),
}


class Given(NamedTuple):
    standing: Standing
    value: Decimal | None = None


class Pasted(NamedTuple):
    # By place. Those whom the text gives no mark are not in it.
    given: dict[int, Given]
    problems: list[str]


def as_typed(cell: Cell | Given) -> str:
    if cell is EMPTY:
        return ""
    return str(cell.standing.label) if cell.value is None else localize(cell.value)


def read_mark(text: str, out_of: Decimal = Decimal(TOP_MARK)) -> Given | None:
    """None for an empty cell, or a dash."""
    text = text.strip()
    if not text.strip("-–—"):
        return None
    if re.fullmatch(_NUMBER, text) and (number := Decimal(re.sub("[,']", ".", text))) <= out_of:
        return Given(Standing.MARK, rounded(Fraction(number) * TOP_MARK / Fraction(out_of)))
    labels = {key(str(each.label)): each for each in Standing if each != Standing.MARK}
    if standing := (labels | _WORDS).get(key(text)):
        return Given(standing)
    message = gettext_noop("“%(text)s” is not a mark from 0 to %(top)s, “absent” or “excused”.")
    raise Malformed("not_a_mark", message, text=excerpt(text), top=localize(out_of))


def read_pasted(text: str, places: Sequence[Place], out_of: Decimal) -> Pasted:
    """Each line has a student and a mark. Or each has a mark alone, in the order of `places`."""
    rows = [_cells(line[:LONGEST_LINE]) for line in text.splitlines()]
    is_bare = all(len(row) == 1 for row in rows)
    if is_bare and len(rows) != len(places):
        cause = _(
            "Lines pasted: %(lines)s. Students: %(students)s. Paste one line for each, "
            "or put each student's ID, e-mail or name before their mark."
        )
        return Pasted({}, [cause % {"lines": len(rows), "students": len(places)}])
    directory, found, lines_of = Directory(places), Pasted({}, []), dict[int, int]()
    for number, (*who, mark) in enumerate(rows, 1):
        if not any([*who, mark]):
            continue
        try:
            place = places[number - 1] if is_bare else _named(who, mark, directory)
            if lines_of.setdefault(place.pk, number) != number:
                found.given.pop(place.pk, None)
                message = gettext_noop("%(name)s is on line %(line)s too, so neither is taken.")
                raise Malformed("twice", message, name=place.name, line=lines_of[place.pk])
            if given := read_mark(mark, out_of):
                found.given[place.pk] = given
        except Malformed as refusal:
            is_heading = number == 1 and refusal.code == "nobody" and not re.match(_NUMBER, mark)
            if not is_heading and len(found.problems) < MOST_PROBLEMS:
                problem = {"number": number, "cause": explain(refusal)}
                found.problems.append(_("Line %(number)s: %(cause)s") % problem)
    return found


def _cells(line: str) -> list[str]:
    for separator in "\t;":
        if separator in line:
            return [cell.strip() for cell in line.split(separator)]
    line = line.strip()
    is_a_mark = re.fullmatch(_NUMBER, line) or key(line) in _WORDS
    parts = None if is_a_mark else _WHO_THEN_MARK.fullmatch(line)
    return list(parts.groups()) if parts else [line]


def _named(who: list[str], mark: str, directory: Directory[Place]) -> Place:
    pairs = [" ".join(who[n : n + 2]) for n in range(len(who) - 1)]
    named = {place for text in (*who, *pairs) if text and (place := directory.find(text))}
    if len(named) != 1:
        message = gettext_noop("“%(text)s” is not one student of this list.")
        raise Malformed("nobody", message, text=excerpt(" ".join(who) or mark))
    return named.pop()
