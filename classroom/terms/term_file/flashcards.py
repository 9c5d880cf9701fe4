"""The text that Quizlet and Anki export: a term, a tab and its definition, with no header."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _

from classroom.terms.term_file.cloze import first_gap
from classroom.terms.term_file.entries import Entry, check_count, forbidden_words
from classroom.terms.term_file.fields import FIELDS
from documents.errors import FileError
from documents.limits import MAX_COLUMNS
from documents.markup import plain_text
from documents.tabular import AmbiguousColumns, Choice, Row, Sheet
from documents.tabular.columns import candidates
from documents.tabular.delimited import read_delimited
from documents.tabular.layout import locate
from documents.text import one_line

_ANKI_SETTING = re.compile(r"#([a-z][\w -]{0,40}):(.*)", re.IGNORECASE)
_ANKI_START = re.compile(
    r"\s*(?:#[^\r\n]*+\s*+)*?"
    r"#(?:separator|html|tags|columns|deck|notetype|(?:guid|notetype|deck|tags) column):",
    re.IGNORECASE,
)
_HEADER_LINES = 100
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_HTML = re.compile(r"<br\s*/?>|</(?:b|i|u|div|span|p|sub|sup)>|&(?:nbsp|lt|gt|amp);|<img\s")
_OWN_SEPARATOR = re.compile(
    r"[-=]{1,3}>|[-=:#*~@/_%$]{2,}+(?<!://)|(?<![;|])(?:;;|\|\|)(?![;|])|[→⇒—–=~]| [-/>] "
)
_NUMBER_OR_BULLET = re.compile(r"(?:\d+|[a-z])[.)]|[•·\uf0a7-\uf0fc]")
_WITH_A_COMMA = re.compile(r'[^\t;,|"{<]{1,80},(?![ "])(?:[^\t,]|, )++')


def is_anki(text: str) -> bool:
    return _ANKI_START.match(text[:10_000]) is not None


def read_anki(text: str, name: str, choice: Choice) -> list[Entry]:
    """A note's deck is its topic; with one deck for all, its first tag is."""
    settings, sheet = _anki_sheet(text, name)
    check_count(len(sheet.rows), name)
    columns = _anki_columns(settings, sheet, name, choice)
    if not choice.columns:
        _check_declared_columns(settings, sheet, columns, name)

    def cell(row: Row, kind: str) -> str:
        return row[columns[kind]] if kind in columns else settings.get(kind, "")

    def field(row: Row, kind: str) -> str:
        return _field(cell(row, kind), settings.get("html", "").strip().lower())

    rows = sheet.rows
    by_tag = len({cell(row, "deck") for row in rows}) == 1 and all(cell(r, "tags") for r in rows)
    entries = []
    for row in rows:
        term, description = field(row, "term"), field(row, "description")
        term, description = first_gap(term) or (term, description)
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
    lines = re.split(r"\r\n?|\n", text, maxsplit=_HEADER_LINES)
    settings: dict[str, str] = {}
    for number, line in enumerate(lines[:_HEADER_LINES]):
        if setting := _ANKI_SETTING.fullmatch(line):
            settings[setting[1].lower()] = setting[2].strip(" ")
            lines[number] = ""
        elif line.startswith("# ") or (line.startswith("#") and not re.search(r"[\t;,|]", line)):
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
    columns = _declared_columns(settings)
    header = Row(0, tuple(settings.get("columns", "").split(sheet.separator)[:MAX_COLUMNS]))
    for wanted, (first, *_rivals) in candidates(header, sheet.rows, FIELDS).items():
        if first not in columns.values() and not choice.columns:
            columns[wanted] = first
    for wanted, asked in choice.columns.items():
        if (column := locate(asked, header)) is not None:
            columns = {kind: at for kind, at in columns.items() if at != column} | {wanted: column}
        elif asked is not None:
            raise FileError(name, _("there is no column “%(column)s”.") % {"column": asked})
    for wanted in ("term", "description"):
        columns.setdefault(wanted, next(c for c in count() if c not in columns.values()))
    return columns


def _declared_columns(settings: Mapping[str, str]) -> dict[str, int]:
    return {
        kind: int(value) - 1
        for kind in ("guid", "notetype", "deck", "tags")
        if re.fullmatch(r"[1-9][0-9]?\s*", value := settings.get(f"{kind} column", ""))
    }


def _check_declared_columns(
    settings: Mapping[str, str], sheet: Sheet, columns: Mapping[str, int], name: str
) -> None:
    """After a column is deleted or moved in a spreadsheet, `#deck column` points at another."""
    declared = _declared_columns(settings)
    for kind, column in declared.items():
        values = [row[column] for row in sheet.rows]
        is_shared = list(declared.values()).count(column) > 1
        is_missing = kind != "tags" and not any(values)
        takes_a_field = any(values) and not any(
            row[columns["description"]] or first_gap(row[columns["term"]]) for row in sheet.rows
        )
        if sheet.rows and (is_shared or is_missing or takes_a_field or _are_prose(values, kind)):
            cause = _("its line “%(line)s” does not fit its columns. Correct or remove that line.")
            line = f"#{kind} column:{column + 1}"
            raise AmbiguousColumns(name, cause % {"line": line}, fields=FIELDS, sheet=sheet)


def _are_prose(values: Sequence[str], kind: str) -> bool:
    """Decks and note types have short names, which many notes share."""
    if kind not in ("deck", "notetype") or len(set(values)) < len(values):
        return False
    names = [value.rpartition("::")[2] for value in values]
    return all(name.endswith(".") or len(name.split()) > 8 for name in names)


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
    return _one_card_a_line(_with_tabs(_without_own_separators(text)))


def _without_own_separators(text: str) -> str:
    """Quizlet lets people choose any marks, as `---` after a term and `;;` after a card."""
    if "\t" in text:
        return text
    lines = [line for line in text.splitlines() if line.strip()]
    marks = list(dict.fromkeys(_OWN_SEPARATOR.findall(text[:1000])))
    if len(lines) == 1 and len(marks) > 1:
        lines = [line for line in lines[0].split(marks[1]) if line.strip()]
        text = "\n".join(lines)
    for mark in marks[:5]:
        terms = [line.partition(mark)[0] for line in lines if mark in line]
        is_a_table = all(re.search(r"[;,|]", term) for term in terms)
        if len(terms) * 3 > len(lines) * 2 and all(map(str.strip, terms)) and not is_a_table:
            return "\n".join(line.replace(mark, "\t", 1) for line in text.splitlines())
    return text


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
    if all(_NUMBER_OR_BULLET.fullmatch(card[0]) for card in cards):
        return None
    if not (tags := [card[2] for card in cards if len(card) > 2]):
        return {"term": 0, "description": 1}
    is_shared = sheet.separator == "\t" and len(set(tags)) * 2 <= len(tags)
    is_defined = _are_swapped([(card[1], card[0]) for card in cards])
    return {"term": 0, "description": 1, "topic": 2} if is_shared and is_defined else None
