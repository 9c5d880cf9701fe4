"""Questions in rows: the school's CSV and JSON (`question, r1…r4, br`), and spreadsheets."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from documents.errors import FileError, Remark, excerpt
from documents.tabular import AmbiguousColumns, Choice, Field, Record, Sheet, Table, read_table
from documents.text import fold, key, one_line
from modulopoly.edition import MOST_CHOICES
from modulopoly.reading.drafts import Draft

_CHOICE_WORDS = (
    *("r", "answer", "choice", "option", "respuesta", "opción", "resposta", "opció"),
    *("réponse", "choix", "proposition"),
)
_WRONG_WORDS = (
    *("wrong", "wrong answer", "incorrect", "incorrect answer", "distractor", "distracteur"),
    *("incorrecta", "respuesta incorrecta", "falsa", "mauvaise réponse", "fausse"),
)
_NUMBERS = range(1, MOST_CHOICES + 1)
_CHOICES = [f"r{number}" for number in _NUMBERS]
_WRONGS = [f"wrong{number}" for number in _NUMBERS[:-1]]


def _choice_field(number: int) -> Field:
    letter = ascii_lowercase[number - 1]
    names = [letter, *(f"{word} {mark}" for word in _CHOICE_WORDS for mark in (number, letter))]
    stand_ins = ("choices", "wrong1")
    return Field(f"r{number}", f"r{number}", names, required=number <= 2, unless=stand_ins)


def _wrong_field(number: int) -> Field:
    names = [f"{word} {number}" for word in _WRONG_WORDS]
    return Field(f"wrong{number}", f"wrong{number}", names + list(_WRONG_WORDS) * (number == 1))


FIELDS = (
    Field(
        "question",
        gettext_lazy("question"),
        ("questions", "question text", "pregunta", "enunciado", "enunciat", "énoncé", "intitulé"),
        required=True,
        hints=("question", "pregunta", "enunciado"),
        looks_like=lambda text: not text.isdigit(),
    ),
    Field(
        "br",
        gettext_lazy("right answer"),
        (
            *("answer", "right", "right answer", "correct", "correct answer", "correct option"),
            *("respuesta", "correcta", "respuesta correcta", "opción correcta", "solución"),
            *("resposta", "resposta correcta", "solució"),
            *("réponse", "bonne réponse", "réponse correcte", "correcte", "solution"),
        ),
        required=True,
        hints=("correct", "correcta", "correcte", "bonne"),
    ),
    *map(_choice_field, _NUMBERS),
    *map(_wrong_field, _NUMBERS[:-1]),
    Field("choices", "choices", ("options", "answers", "opciones", "respuestas", "réponses")),
    Field("topic", gettext_lazy("topic"), ("tema", "thème")),
)

_NAMED = re.compile(rf"(?:{'|'.join(map(fold, _CHOICE_WORDS))})\s*([1-8]|(?<=\s)[a-h])")
_MARK = re.compile(r"\(?([a-h]|[1-8])(?:[.,]0+)?[.)]?")
_SEVERAL = re.compile(
    r"(?:r?[1-8]|[a-h])(?:(?:\s*+[,;/|+&]\s*+|\s++(?:and |y |et )?)(?:r?[1-8]|[a-h]))++"
)


def read(data: bytes, name: str, choice: Choice | None) -> Iterator[Draft | Remark]:
    table = _table(data, name, choice or Choice())
    yield from (remark for remark in table.remarks if remark.row)
    lists_wrong_ones = "wrong1" in table.columns and "r1" not in table.columns
    way = "text" if lists_wrong_ones else _usual_way(table)
    for record in table.records:
        draft = Draft(record.line, record["question"], topic=record["topic"])
        if lists_wrong_ones:
            choices = [record["br"], *(record[field] for field in _WRONGS)]
            yield draft._replace(choices=choices, right=[record["br"]])
        else:
            yield _with_answer(draft._replace(choices=_choices(record)), record["br"], way)


def _table(data: bytes, name: str, choice: Choice) -> Table:
    try:
        return read_table(data, name, FIELDS, choice, _headerless)
    except AmbiguousColumns:
        # With no header, the `r2` that ends the first row is taken for a heading.
        if choice.header_row is None and not choice.columns:
            with suppress(FileError):
                return read_table(data, name, FIELDS, replace(choice, header_row=0), _headerless)
        raise


def _headerless(sheet: Sheet) -> dict[str, int] | None:
    """The school's columns are known by the `r4` at the end of each row."""
    first = sheet.rows[0]
    width = len(first.cells)
    named = [bool(_NAMED.fullmatch(row[width - 1].lower())) for row in sheet.rows]
    if width not in (6, 7) or not named[0] or sum(named) * 2 <= len(named):
        return None
    if first[width - 6].isdigit():
        return None  # that is the id, so a column is missing
    return dict(zip(("question", *_CHOICES[:4], "br"), range(width - 6, width), strict=True))


def _choices(record: Record) -> list[str]:
    """By place, with the empty ones kept."""
    return record["choices"].splitlines() or [record[field] for field in _CHOICES]


def _place(mark: str) -> int:
    return int(mark) - 1 if mark.isdigit() else ascii_lowercase.index(mark)


def _readings(cell: str, choices: list[str]) -> dict[str, str]:
    """The answer that the cell means, if it is read as `r2`, as `B`, as `2`, or as its text."""
    cell, found = one_line(cell), {}
    places = {}
    if named := _NAMED.fullmatch(fold(cell)):
        places["name"] = _place(named[1])
    elif mark := _MARK.fullmatch(cell.lower()):
        places["number" if mark[1].isdigit() else "letter"] = _place(mark[1])
    for way, place in places.items():
        if place < len(choices) and choices[place]:
            found[way] = choices[place]
    for same in (one_line, lambda text: fold(one_line(text))):
        if cell and len(alike := {each for each in choices if same(each) == same(cell)}) == 1:
            return found | {"text": alike.pop()}
    return found


def _usual_way(table: Table) -> str:
    """How most rows name their answer. Empty if two ways are as common."""
    cells = [(record["br"], _choices(record)) for record in table.records]
    votes = Counter(way for cell, choices in cells for way in _readings(cell, choices))
    if table.header and key(table.header[table.columns["br"]]) == "br":
        votes["name"] += 1  # the school's own heading
    if "choices" in table.columns:
        votes["text"] += 1  # what `read_questions` writes
    (way, most), (_way, next_most), *_rest = [*votes.most_common(), ("", 0), ("", 0)]
    widest = max(sum(map(bool, choices)) for _cell, choices in cells)
    given = {cell for cell, _choices_of_row in cells}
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
    return way if most > next_most else ""


def _with_answer(draft: Draft, cell: str, usual_way: str) -> Draft:
    readings = _readings(cell, list(draft.choices))
    if usual_way in readings:
        return draft._replace(right=[readings[usual_way]])
    if usual_way == "text":
        # Among answers given as text, a stray "2" is a slip and not the second one.
        readings = {way: answer for way, answer in readings.items() if way == "name"}
    shown = {"cell": excerpt(cell)}
    if len(set(readings.values())) > 1:
        cause = _("“%(cell)s” could be an answer's place or its text. Write r1, r2…")
        return draft._replace(flaw=cause % shown)
    if readings or not cell:
        return draft._replace(right=list(readings.values()))
    if _SEVERAL.fullmatch(cell.lower()):
        return draft._replace(flaw=_("it has more than one right answer."))
    return draft._replace(flaw=_("its right answer, “%(cell)s”, is none of its answers.") % shown)
