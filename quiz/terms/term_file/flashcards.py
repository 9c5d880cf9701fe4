"""The text that Quizlet and Anki export: a term, a tab and its definition, with no header."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _

from documents.errors import FileError
from documents.limits import MAX_COLUMNS
from documents.markup import plain_text
from documents.tabular import AmbiguousColumns, Choice, Row, Sheet
from documents.tabular.columns import candidates
from documents.tabular.delimited import read_delimited
from documents.tabular.layout import locate
from documents.text import one_line
from quiz.terms.term_file.entries import Entry, forbidden_words
from quiz.terms.term_file.fields import FIELDS

_ANKI_SETTING = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)\n?"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_HTML = re.compile(r"<br\s*/?>|</(?:b|i|u|div|span|p|sub|sup)>|&(?:nbsp|lt|gt|amp);|<img\s")
_WITH_A_COMMA = re.compile(r'[^\t;,|"{<]{1,80},(?![ "])(?:[^\t,]|, )++')
_CLOZE = re.compile(r"\{\{c\d+::((?:[^{}:]|:(?!:))*+)[^{}]*+\}\}")


def is_anki(text: str) -> bool:
    return _ANKI_SETTING.match(text.lstrip()) is not None


def read_anki(text: str, name: str, choice: Choice) -> list[Entry]:
    """A note's deck is its topic; with one deck for all, its first tag is."""
    settings, sheet = _anki_sheet(text, name)
    columns = _anki_columns(settings, sheet, name, choice)

    def cell(row: Row, kind: str) -> str:
        return row[columns[kind]] if kind in columns else settings.get(kind, "")

    def field(row: Row, kind: str) -> str:
        return _field(cell(row, kind), settings.get("html", "").strip().lower())

    rows = sheet.rows
    by_tag = len({cell(row, "deck") for row in rows}) == 1 and all(cell(r, "tags") for r in rows)
    entries = []
    for row in rows:
        term, description = field(row, "term"), field(row, "description")
        if gaps := _CLOZE.findall(term):
            term, description = gaps[0], _CLOZE.sub(r"\1", _CLOZE.sub("…", term, count=1))
        topic = cell(row, "tags").partition(" ")[0] if by_tag else cell(row, "deck")
        entries.append(
            Entry(
                term=one_line(term),
                topic=one_line((field(row, "topic") or topic).rpartition("::")[2]),
                expansion=one_line(field(row, "expansion")),
                description=description,
                forbidden=forbidden_words(field(row, "forbidden")),
                row=row.line,
            )
        )
    if not choice.columns and _are_swapped([(e.term, e.description) for e in entries]):
        raise AmbiguousColumns(
            name,
            _("the terms are much longer than their descriptions. Are the columns swapped?"),
            fields=FIELDS,
            sheet=sheet,
            guess={"term": columns["description"], "description": columns["term"]},
        )
    return entries


def _anki_sheet(text: str, name: str) -> tuple[dict[str, str], Sheet]:
    """The `#key:value` lines at the top, and the notes below them."""
    lines = re.split(r"\r\n?|\n", text)
    settings: dict[str, str] = {}
    for number, line in enumerate(lines):
        if setting := _ANKI_SETTING.fullmatch(line):
            settings[setting[1]] = setting[2].strip(" ")
            lines[number] = ""
        elif line.startswith("# "):
            lines[number] = ""
        elif line.strip():
            break
    separator = settings.get("separator", "")
    separator = _SEPARATORS.get(separator.strip().lower(), separator[:1])
    return settings, read_delimited("\n".join(lines), name, lambda cells: 0, separator)


def _anki_columns(
    settings: Mapping[str, str], sheet: Sheet, name: str, choice: Choice
) -> dict[str, int]:
    """As the teacher says, or else as `#columns` does, or else the front and then the back."""
    columns = {
        setting.split()[0]: int(value) - 1
        for setting, value in settings.items()
        if setting.endswith(" column") and re.fullmatch(r"[1-9][0-9]?\s*", value)
    }
    header = Row(0, tuple(settings.get("columns", "").split(sheet.separator)[:MAX_COLUMNS]))
    for wanted, (first, *_rivals) in candidates(header, sheet.rows, FIELDS).items():
        if first not in columns.values() and not choice.columns:
            columns[wanted] = first
    for wanted, asked in choice.columns.items():
        if (column := locate(asked, header)) is not None:
            columns[wanted] = column
        elif asked is not None:
            raise FileError(name, _("there is no column “%(column)s”.") % {"column": asked})
    for wanted in ("term", "description"):
        columns.setdefault(wanted, next(c for c in count() if c not in columns.values()))
    return columns


def _are_swapped(pairs: Sequence[Sequence[str]]) -> bool:
    return sum(len(pair[0]) for pair in pairs) > 2 * sum(len(pair[1]) for pair in pairs)


def _field(text: str, is_html: str) -> str:
    text = re.sub(r"\[sound:[^\[\]]*\]", "", text).strip()
    return plain_text(text) if is_html == "true" or (not is_html and _HTML.search(text)) else text


def without_markup(text: str) -> str:
    """Older Anki files do not say whether they hold HTML."""
    return _field(text, "")


def in_quizlets_usual_form(text: str) -> str:
    """A tab after each term and a card on each line, whichever separators were chosen."""
    return _one_card_a_line(_with_tabs(text))


def _with_tabs(text: str) -> str:
    """Quizlet's comma has no space after it, and those of a sentence have."""
    lines = [line for line in text.splitlines() if line.strip()]
    if ", " not in text or not all(map(_WITH_A_COMMA.fullmatch, lines)):
        return text
    return "\n".join(line.replace(",", "\t", 1) for line in text.splitlines())


def _one_card_a_line(text: str) -> str:
    """With a semicolon between cards, Quizlet writes them all on one line."""
    between = text.strip().split("\t")[1:-1]
    if not between or re.search(r"[\r\n]", text.strip()) or not all(";" in b for b in between):
        return text
    first, *_rest, last = text.strip().removesuffix(";").split("\t")
    return "\t".join([first, *("\n".join(cell.rsplit(";", 1)) for cell in between), last])


def columns_by_content(sheet: Sheet) -> Mapping[str, int] | None:
    """With no header: a term, its longer definition and, from older Anki, a few tags in common."""
    cards = [row.cells for row in sheet.rows if len(row.cells) > 1]
    if not cards or max(map(len, cards)) > 3 or _are_swapped(cards):
        return None
    if not (tags := [card[2] for card in cards if len(card) > 2]):
        return {"term": 0, "description": 1}
    is_shared = sheet.separator == "\t" and len(set(tags)) * 2 <= len(tags)
    is_defined = _are_swapped([(card[1], card[0]) for card in cards])
    return {"term": 0, "description": 1, "topic": 2} if is_shared and is_defined else None
