"""Questions in rows: the school's CSV and JSON (`question, r1…r4, br`), and spreadsheets."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile
from string import ascii_lowercase

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from classroom.bank.content import Kind, Scale
from classroom.bank.files import drafts, platforms, sheet_keys
from classroom.bank.files.drafts import Draft, Unusable
from classroom.bank.files.gift import GAP
from classroom.bank.files.gift_answers import TRUTHS
from classroom.bank.files.sheet_keys import CHOICE_WORDS, NAMED
from classroom.bank.files.texts import in_words
from documents.errors import FileError, Remark, excerpt
from documents.tabular import (
    AmbiguousColumns,
    Choice,
    Field,
    Record,
    Sheet,
    Table,
    find_table,
    read_sheets,
)
from documents.tabular.columns import count_headings
from documents.tabular.delimited import split_single_column
from documents.text import fold, key, listing

_WRONG_WORDS = (
    *("wrong", "wrong answer", "incorrect", "incorrect answer", "distractor", "distracteur"),
    *("incorrecta", "respuesta incorrecta", "falsa", "mauvaise réponse", "fausse"),
)
# Any more are found by their headings, after the last of these.
_NUMBERS = range(1, 9)
_CHOICES = [f"r{number}" for number in _NUMBERS]
_WRONGS = [f"wrong{number}" for number in _NUMBERS[:-1]]
_TYPES = {
    Kind.SEVERAL: "several checkbox checkboxes multiselect multipleselect multipleanswers",
    Kind.TEXT: "fillintheblank fillintheblanks shortanswer typeanswer",
    Kind.NUMBER: "guessnumber findanumber numerical",
    Kind.MATCHING: "matching",
    Kind.ORDERING: "ordering sorting reorder puzzle",
    Kind.OPINION: "opinion poll survey rating sondage encuesta",
    Kind.OPEN: "open openended openquestion wordcloud brainstorming essay",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in listing(names)}
_NOT_ASKED = listing("draw slide findonimage labelanimage prioritization")
_RATING = Scale(1, 5)
_BLANK = re.compile(r"\[([^\[\]]++)\]")


def _is_no_figure(text: str) -> bool:
    return not text.isdigit()


def _is_numbering(heading: str) -> bool:
    return "#" in heading or key(heading) in ("questionnumber", "questionno", "questionid")


def _choice_field(number: int) -> Field:
    letter = ascii_lowercase[number - 1]
    names = [letter, *(f"{word} {mark}" for word in CHOICE_WORDS for mark in (number, letter))]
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
        beside={"kind": ("title", "titre", "título")},
        looks_like=_is_no_figure,
        never=_is_numbering,
    ),
    Field(
        "br",
        gettext_lazy("right answer"),
        (
            *("answer", "right", "right answer", "correct", "correct answer", "correct option"),
            *("respuesta", "correcta", "respuesta correcta", "opción correcta", "solución"),
            *("resposta", "resposta correcta", "solució", "correct answers"),
            *("réponse", "bonne réponse", "réponse correcte", "correcte", "solution"),
        ),
        required=True,
        hints=("correct", "correcta", "correcte", "bonne"),
    ),
    *map(_choice_field, _NUMBERS),
    *map(_wrong_field, _NUMBERS[:-1]),
    Field("choices", "choices", ("options", "answers", "opciones", "respuestas", "réponses")),
    Field("topic", gettext_lazy("topic"), ("tema", "thème")),
    Field(
        "kind",
        pgettext_lazy("of a question", "type"),
        ("type", "question type", "tipo", "tipo de pregunta", "type de question"),
    ),
    Field(
        "explanation",
        gettext_lazy("explanation"),
        ("answer explanation", "explicación", "explicació", "explication", "feedback"),
    ),
    Field(
        "picture",
        gettext_lazy("picture"),
        ("image", "image link", "image url", "question image", "imagen", "imatge"),
    ),
)


def read(data: bytes, name: str, choice: Choice | None) -> Iterator[Draft | Remark]:
    table = _table(data, name, choice or Choice())
    yield from (remark for remark in table.remarks if remark.row)
    is_html = bool(table.header and platforms.has_html(table.header))
    more = _more_choices(table)
    rows = [(record, _choices(record, more)) for record in table.records]
    rows = [(record, choices) for record, choices in rows if not _is_blank(record, choices)]
    lists_wrong_ones = "wrong1" in table.columns and "r1" not in table.columns
    keyed = [
        (record["br"], choices)
        for record, choices in rows
        if _kind(record) in (Kind.CHOICE, Kind.SEVERAL)
    ]
    way = "" if lists_wrong_ones else sheet_keys.usual_way(table, keyed)
    for record, choices in rows:
        draft = Draft(
            record.line,
            in_words(record["question"], is_html=is_html),
            choices,
            topic=record["topic"],
            kind=_kind(record),
            explanation=record["explanation"],
            link=record["picture"],
            is_row=True,
        )
        try:
            if lists_wrong_ones and draft.kind is Kind.CHOICE:
                choices = drafts.among(record["br"], [record[each] for each in _WRONGS], draft.text)
                yield draft._replace(choices=choices, right=[record["br"]])
            elif key(record["kind"]) == "rating":
                yield from _ratings(draft)
            else:
                yield _in_words(_answered(draft, record, way), is_html)
        except Unusable as flaw:
            yield draft._replace(flaw=str(flaw))


def _recognise(cells: Sequence[str]) -> int:
    return count_headings(cells, FIELDS)


def _table(data: bytes, name: str, choice: Choice) -> Table:
    found = read_sheets(data, name, encoding=choice.encoding, recognise=_recognise, as_shown=True)
    sheets = [platforms.tidied(split_single_column(sheet, name, _recognise)) for sheet in found]
    try:
        return find_table(sheets, name, FIELDS, choice, _headerless)
    except AmbiguousColumns:
        # With no header, the `r2` that ends the first row is taken for a heading.
        if choice.header_row is None and not choice.columns:
            with suppress(FileError):
                return find_table(sheets, name, FIELDS, replace(choice, header_row=0), _headerless)
        raise


def _headerless(sheet: Sheet) -> dict[str, int] | None:
    """The school's columns are known by the `r4` at the end of each row."""
    first = sheet.rows[0]
    width = len(first.cells)
    named = [bool(NAMED.fullmatch(row[width - 1].lower())) for row in sheet.rows]
    if width not in (6, 7) or not named[0] or sum(named) * 2 <= len(named):
        return None
    if first[width - 6].isdigit():
        return None  # that is the id, so a column is missing
    return dict(zip(("question", *_CHOICES[:4], "br"), range(width - 6, width), strict=True))


def _more_choices(table: Table) -> list[int]:
    header, last = table.header, table.columns.get(_CHOICES[-1])
    if header is None or last is None:
        return []
    return list(takewhile(lambda column: NAMED.fullmatch(fold(header[column])), count(last + 1)))


def _choices(record: Record, more: list[int]) -> list[str]:
    """By place, with the empty ones kept."""
    listed = record["choices"].splitlines()
    return listed or [*(record[field] for field in _CHOICES), *(record.row[n] for n in more)]


def _is_blank(record: Record, choices: list[str]) -> bool:
    """A template's row that has only what it came with: a number, a type, a time."""
    own = record.row.cells[: max(record.columns.values()) + 1]
    is_unused = all(cell in ("", record["kind"]) or cell.isdigit() for cell in own)
    return is_unused and not record["question"] and not any(choices)


def _kind(record: Record) -> Kind:
    return _KINDS.get(key(record["kind"]), Kind.CHOICE)


def _answered(draft: Draft, record: Record, way: str) -> Draft:
    """Raises Unusable."""
    cell, filled = record["br"], [choice for choice in draft.choices if choice]
    if key(record["kind"]) in _NOT_ASKED:
        return drafts.of_another_kind(draft.line, draft.text, record["kind"])
    match draft.kind:
        case Kind.CHOICE if not filled and record["kind"] and cell.upper() in TRUTHS:
            truths = drafts.truths()
            return draft._replace(choices=truths, right=[truths[not TRUTHS[cell.upper()]]])
        case Kind.CHOICE | Kind.SEVERAL:
            right = sheet_keys.named_by(cell, draft.choices, way)
            return draft._replace(right=right, kind=Kind.SEVERAL if right[1:] else draft.kind)
        case Kind.TEXT:
            return _blank_filled(draft, filled, cell)
        case Kind.NUMBER:
            return draft._replace(number=drafts.number_in(cell or "".join(filled[:1])))
        case Kind.MATCHING:
            return draft._replace(pairs=list(map(_pair, filled)), choices=())
        case Kind.OPEN if cell:
            return draft._replace(kind=Kind.TEXT, right=[cell, *filled], choices=())
        case _:
            return draft._replace(wall=key(record["kind"]) != "wordcloud")


def _blank_filled(draft: Draft, filled: list[str], cell: str) -> Draft:
    """Quizizz lists the right answers. Wooclap has a sentence, with the answer in [brackets]."""
    sentence = " ".join(filled)
    if not (blanks := _BLANK.findall(sentence)) or _BLANK.fullmatch(sentence):
        return draft._replace(right=filled or [cell], choices=())
    if len(blanks) > 1:
        return drafts.of_another_kind(draft.line, draft.text, "cloze")
    text = f"{draft.text}\n{_BLANK.sub(GAP, sentence)}"
    return draft._replace(text=text, right=blanks, choices=())


def _pair(cell: str) -> tuple[str, str]:
    sides = re.split(" ?--- ?| -> ", cell, maxsplit=1)
    if len(sides) < 2:
        raise Unusable(_("“%(text)s” is not a pair, written as a --- b.") % {"text": excerpt(cell)})
    return sides[0], sides[1]


def _ratings(draft: Draft) -> Iterator[Draft]:
    """Wooclap rates each of a row's statements."""
    for statement in list(filter(None, draft.choices)) or [""]:
        yield draft._replace(text=f"{draft.text}\n{statement}", choices=(), scale=_RATING)


def _in_words(draft: Draft, is_html: bool) -> Draft:
    choices, right = (
        [in_words(each, is_html=is_html) for each in some] for some in (draft.choices, draft.right)
    )
    return draft._replace(choices=choices, right=right)
