"""A list typed by hand, with a "term: definition" on each line."""

import re

from classroom.terms.term_file.entries import Entry, TermList, forbidden_words
from classroom.terms.term_file.fields import FIELDS
from classroom.terms.term_file.topics import is_section, topic_of_cell, topic_of_title
from documents.errors import Remark, left_out
from documents.text import one_line

_TERM = r"""[^\t;,|"{<#]{1,80}?(?: \([^\t()]{1,120}\))?"""
_PAIR = re.compile(rf"({_TERM})(?:[ \xa0\u202f]?:| [-–—]|\.-)[ \xa0]([^\t]+)")
# Word puts a tab after each number or bullet, and draws bullets with its fonts' private signs.
_MARKER = re.compile(
    r"\A(?:[-*•·◦▪■●○➢✓–\uf0a7-\uf0fc]\s+|(?:\d+(?:\.\d+)*(?:\.-|[.)])|\(\d+\)|[a-z][.)])\s+"
    r"|(?:\d+(?:\.\d+)*|o|[A-Z][.)]|[ivxIVX]+[.)])\t)"
)
_TITLE = re.compile(r'[^\t;,|"{<\[]+')


def read_typed_list(text: str, name: str) -> TermList | None:
    """None if the text is no such list."""
    entries: list[Entry] = []
    titles: list[Remark] = []
    topic = ""
    for number, written in enumerate(text.splitlines(), 1):
        if not (line := written.strip()):
            continue
        if _TITLE.fullmatch(line) and (is_section(line) or re.match("#+ ", line)):
            topic = topic_of_title(line.lstrip("# "))
        elif found := split_pair(_MARKER.sub("", line)):
            entries.append(Entry(found[0], topic, "", found[1], row=number))
        elif entries and _MARKER.match(line) and "\t" not in (item := _MARKER.sub("", line)):
            entries.append(Entry(one_line(item), topic, row=number))  # refused, with its row
        elif not entries and _TITLE.fullmatch(line):
            titles.append(Remark(name, left_out(line), number))
        else:
            return None
    return TermList(gathered(entries), titles) if len(entries) > len(titles) else None


def split_pair(line: str) -> tuple[str, str] | None:
    found = _PAIR.fullmatch(line)
    return (one_line(found[1]), one_line(found[2])) if found else None


def gathered(lines: list[Entry]) -> list[Entry]:
    """Lines such as "Term: …" and "Description: …" are the fields of one entry."""
    records: list[tuple[Entry, dict[str, str]]] = []
    for line in lines:
        if not (field := next((f.key for f in FIELDS if f.is_named(line.term)), None)):
            return lines
        if not records or field in records[-1][1]:
            records.append((line, {}))
        records[-1][1][field] = line.description
    if not {"term", "description"} <= records[0][1].keys():
        return lines
    return [
        Entry(
            term=said.get("term", ""),
            topic=topic_of_cell(said.get("topic", first.topic)),
            expansion=said.get("expansion", ""),
            description=said.get("description", ""),
            forbidden=forbidden_words(said.get("forbidden", "")),
            row=first.row,
        )
        for first, said in records
    ]
