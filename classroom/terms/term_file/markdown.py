"""A glossary in Markdown: terms as list items or paragraphs, or as headings above their text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from classroom.terms.term_file.entries import Entry, TermList, check_count, forbidden_words
from classroom.terms.term_file.fields import FIELDS
from classroom.terms.term_file.outline import Line, Section, outline, tables
from classroom.terms.term_file.topics import is_section, topic_of_cell, topic_of_title
from classroom.terms.term_file.typed import gathered
from documents.errors import Remark, left_out
from documents.text import tidy

_SIGN = re.compile(
    r"^ {0,3}(?:#{1,6} |(?:[-*+]|\d+[.)]) ++\S|\*\*\S|__\S|`\w|: ++\S|={3,}\s*$)", re.MULTILINE
)
_TABLE_RULE = re.compile(r"^[ |:]*+-[-: ]*+\|[-|: ]++\r?$", re.MULTILINE)
_ASIDE = re.compile(
    r"e[jx][ea]mpl[eo]s?|not[ae]s?|v[ée]ase(?: también)?|see(?: also)?|voir(?: aussi)?"
    r"|vegeu(?: també)?|s[iy]n[oóò]n[iy]m[eo]?s?|fuente|source|font",
    re.IGNORECASE,
)
_LONGEST_LONE_TERM = 3  # words
_TITLES = re.compile(r"glos+a(?:ry|rio|ri|ire)|vocabula\w+|lexique", re.IGNORECASE)


def read_markdown(text: str, name: str) -> TermList | None:
    """None if the text is not Markdown, or holds a table, or no terms."""
    text = re.sub(r"\r\n?", "\n", text)
    if not _SIGN.search(text) or _TABLE_RULE.search(text) or _is_a_table(text):
        return None
    entries: list[Entry] = []
    unused: list[Line] = []
    for section in outline(text, name):
        if entry := _as_one_term(section):
            entries.append(entry)
        elif section.lines or section.has_parts or not section.level:
            entries += _listed_terms(section, unused)
        else:
            unused.append(Line(section.row, section.title))
        check_count(len(entries), name)
    remarks = [Remark(name, left_out(line.text), line.row) for line in unused]
    return TermList(entries, remarks) if entries else None


def plain_tables(text: str, name: str) -> str:
    """A Markdown document's tables, with tabs between their cells. Other text stays as it is."""
    return (tables(text, name) or text) if _TABLE_RULE.search(text) else text


def _is_a_table(text: str) -> bool:
    """A table's cells may hold lists, and a comment above it may start as a heading does."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    lines = [line for line in lines if not re.match("#+ ", line)]
    cells = (re.split(r"[\t;,|]", line.replace('"', "")) for line in lines[:10])
    has_header = any(all(any(map(f.is_named, row)) for f in FIELDS if f.required) for row in cells)
    return has_header or sum("\t" in line.strip() for line in lines) * 2 > len(lines)


def _field_of(line: Line) -> str:
    label = line.pair[0] if line.pair else ""
    return next((each.key for each in FIELDS if each.is_named(label)), "")


def _topic(section: Section | None) -> str:
    if section is None or _TITLES.fullmatch(section.title):
        return ""
    return topic_of_title(section.title)


def _as_one_term(section: Section) -> Entry | None:
    """A heading is a term if what follows describes it, and a topic if it lists other terms."""
    if not section.level or not section.lines or section.has_parts or is_section(section.title):
        return None
    fields = list(map(_field_of, section.lines))
    if "term" in fields:
        return None
    if "description" not in fields and _lists_terms(section.lines):
        return None
    said, rest = {}, []
    for line, kind in zip(section.lines, fields, strict=True):
        if kind and line.pair:
            said[kind] = line.pair[1]
        else:
            rest.append(f"• {line.text}" if line.depth and len(section.lines) > 1 else line.text)
    return Entry(
        term=re.sub(r"\A\d+[.)] ", "", section.title).rstrip(" :"),
        topic=topic_of_cell(said["topic"]) if "topic" in said else _topic(section.parent),
        expansion=said.get("expansion", ""),
        description=tidy("\n".join([said.get("description", ""), *rest])),
        forbidden=forbidden_words(said.get("forbidden", "")),
        row=section.row,
    )


def _lists_terms(lines: Sequence[Line]) -> bool:
    """Below a text, "Example: …" is more of it. So is a sentence that happens to hold a colon."""
    pairs = [line for line in lines if line.pair and not _field_of(line) and not _is_aside(line)]
    if len(pairs) == 1 and pairs[0].pair:
        is_brief = len(pairs[0].pair[0].split()) <= _LONGEST_LONE_TERM
        return pairs[0] is lines[0] and (pairs[0].is_marked or bool(pairs[0].depth) or is_brief)
    return bool(pairs)


def _is_aside(line: Line) -> bool:
    return bool(line.pair and _ASIDE.fullmatch(line.pair[0]))


def _listed_terms(section: Section, unused: list[Line]) -> list[Entry]:
    entries: list[Entry] = []
    topic = _topic(section)
    for first, below in _items(section.lines):
        if is_section(first.text) and not below:
            topic = topic_of_title(first.text)
        elif not first.pair and not (first.depth and below):
            unused += [first, *below]
        else:
            term, description = first.pair or (first.text.rstrip(" :"), "")
            own = [Line(first.row, description)] * bool(description)
            entry = _as_one_term(Section(1, term, first.row, own + below)) if below else None
            if entry is None and below and not description:  # a topic, with its terms below it
                inner = [replace(line, depth=line.depth - 1) for line in below]
                entries += _listed_terms(Section(1, term, first.row, inner), unused)
                continue
            whole = "\n".join([description, *(line.text for line in below)])
            entry = entry or Entry(term, "", "", whole, row=first.row)
            entries.append(replace(entry, topic=entry.topic or topic))
    return gathered(entries) if entries else []


def _items(lines: Sequence[Line]) -> Iterator[tuple[Line, list[Line]]]:
    """Each line with those that belong to it: its sub-items, or the text below a lone term."""
    has_marked = any(line.is_marked for line in lines)
    has_list = any(line.pair and line.depth for line in lines)
    index = 0
    while index < len(lines):
        first, end = lines[index], index + 1
        if first.pair and not (first.is_marked or first.depth) and (has_marked or has_list):
            first = replace(first, pair=None)  # a sentence that introduces the list
        while end < len(lines) and _belongs(lines[end], first, is_next=end == index + 1):
            end += 1
        yield first, list(lines[index + 1 : end])
        index = end


def _belongs(line: Line, first: Line, *, is_next: bool) -> bool:
    if first.depth:
        return line.depth > first.depth or (line.depth == first.depth and line.continues)
    is_waiting = first.pair is not None and not first.pair[1]
    return is_waiting and not line.is_marked and (is_next or not line.pair)
