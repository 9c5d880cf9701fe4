"""The text that Quizlet and Anki export: a term, a tab and its definition, with no header.
Also the same, typed by hand."""

import re
from collections.abc import Mapping

from documents.markup import plain_text
from documents.tabular import Row, Sheet
from documents.tabular.delimited import read_delimited
from documents.text import one_line
from quiz.terms.term_file.entries import Entry

_ANKI_SETTING = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)\n?"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_HTML = re.compile(r"<br\s*/?>|</(?:b|i|u|div|span|p|sub|sup)>|&(?:nbsp|lt|gt|amp);|<img\s")
_TYPED = re.compile(r'(?:[-*•] |\d+[.)] )?([^\t;,|"{<#]{1,80}?)(?: ?:| [-–—]) ([^\t]+)')
_CLOZE = re.compile(r"\{\{c\d+::((?:[^{}:]|:(?!:))*+)[^{}]*+\}\}")


def is_anki(text: str) -> bool:
    return _ANKI_SETTING.match(text.lstrip()) is not None


def read_anki(text: str, name: str) -> list[Entry]:
    """A note's deck is its topic; with one deck for all, its first tag is."""
    lines = re.split(r"\r\n?|\n", text)
    settings: dict[str, str] = {}
    for number, line in enumerate(lines):
        if setting := _ANKI_SETTING.fullmatch(line):
            settings[setting[1]] = setting[2].strip(" ")
            lines[number] = ""
        elif line.strip():
            break
    separator = settings.get("separator", "")
    separator = _SEPARATORS.get(separator.strip().lower(), separator[:1])
    rows = read_delimited("\n".join(lines), name, lambda cells: 0, separator).rows
    columns = {
        setting.split()[0]: int(value) - 1
        for setting, value in settings.items()
        if setting.endswith(" column") and re.fullmatch(r"[1-9][0-9]?\s*", value)
    }
    front, back = [column for column in range(6) if column not in columns.values()][:2]

    def cell(row: Row, kind: str) -> str:
        return row[columns[kind]] if kind in columns else settings.get(kind, "")

    by_tag = len({cell(row, "deck") for row in rows}) == 1 and all(cell(r, "tags") for r in rows)
    is_html = settings.get("html", "").strip().lower()
    entries = []
    for row in rows:
        term, description = (_field(row[column], is_html) for column in (front, back))
        if gaps := _CLOZE.findall(term):
            term, description = gaps[0], _CLOZE.sub(r"\1", _CLOZE.sub("…", term, count=1))
        topic = cell(row, "tags").partition(" ")[0] if by_tag else cell(row, "deck")
        topic = one_line(topic.rpartition("::")[2])
        entries.append(Entry(one_line(term), topic, description=description, row=row.line))
    return entries


def _field(text: str, is_html: str) -> str:
    text = re.sub(r"\[sound:[^\[\]]*\]", "", text).strip()
    return plain_text(text) if is_html == "true" or (not is_html and _HTML.search(text)) else text


def without_markup(text: str) -> str:
    """Older Anki files do not say whether they hold HTML."""
    return _field(text, "")


def read_typed_list(text: str) -> list[Entry]:
    """A list in which every line is "term: definition" or "term - definition", if it is one."""
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        if found := _TYPED.fullmatch(line.strip()):
            entries.append(Entry(one_line(found[1]), "", "", one_line(found[2]), row=number))
        elif line.strip():
            return []
    return entries


def two_columns(sheet: Sheet) -> Mapping[str, int] | None:
    """With no header, two columns are a term and its longer definition."""
    pairs = [row for row in sheet.rows if len(row.cells) > 1]
    if not pairs or any(len(row.cells) > 2 for row in pairs):
        return None
    if sum(len(row[0]) for row in pairs) > 2 * sum(len(row[1]) for row in pairs):
        return None
    return {"term": 0, "description": 1}
