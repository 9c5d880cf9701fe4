"""Markdown as its headings, each with its lines of plain text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.token import Token

from classroom.terms.term_file.topics import is_section
from classroom.terms.term_file.typed import split_pair
from documents import limits
from documents.errors import FileError
from documents.markup import plain_text
from documents.text import one_line, tidy

MAX_MARKDOWN = 2 * limits.MEGABYTE
# That hold anything. The parser keeps some 5 kB for each.
MAX_LINES = 12_000

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---(?=\n)", re.DOTALL)
_AFTER_A_TERM = re.compile(r"\A\s*(\([^()]*\))?\s*(\.-|[:.=→]|[-–—]+(?=\s)|[–—])?\s*")


@dataclass
class Line:
    """A paragraph, or one line of it, as plain text."""

    row: int
    text: str
    depth: int = 0  # of the lists that it is in
    pair: tuple[str, str] | None = None  # the term that it starts with, and the rest
    is_marked: bool = False  # whether that term stands out, as in bold
    continues: bool = False  # whether it is a later paragraph of its list item


@dataclass
class Section:
    level: int
    title: str
    row: int
    lines: list[Line] = field(default_factory=list)
    parent: "Section | None" = None
    has_parts: bool = False


def plain_markdown(text: str) -> str:
    return plain_text(_PARSER.render(text)) if len(text) <= MAX_MARKDOWN else text


def outline(text: str, name: str) -> list[Section]:
    return _sections(_parsed(text, name))


def tables(text: str, name: str) -> str:
    """Each row stays on its line, and so does a heading that names a topic."""
    lines: dict[int, list[str]] = defaultdict(list)
    for opening, token in pairwise(_parsed(text, name)):
        if token.type == "inline" and token.map:
            words = _plain(token.children or [])
            if opening.tag in ("th", "td"):
                lines[token.map[0]].append('"{}"'.format(words.replace('"', '""')))
            elif opening.type == "heading_open" and is_section(words):
                lines[token.map[0]].append(words)
    return "\n".join("\t".join(lines[line]) for line in range(max(lines, default=0) + 1))


def _parsed(text: str, name: str) -> list[Token]:
    if len(text) > MAX_MARKDOWN:
        cause = _("Markdown can take up to %(limit)s MB. Split the file.")
        raise FileError(name, cause % {"limit": MAX_MARKDOWN // limits.MEGABYTE})
    if len(re.findall(r"\S.*", text)) > MAX_LINES:
        cause = _("Markdown can have up to %(limit)s lines. Split the file.")
        raise FileError(name, cause % {"limit": MAX_LINES})
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    return _PARSER.parse(text.replace("\0", ""))


def _sections(tokens: Sequence[Token]) -> list[Section]:
    sections = [Section(0, "", 0)]
    depth, level, continues = 0, 0, False
    for token in tokens:
        row = token.map[0] + 1 if token.map else 0
        if token.type in ("list_item_open", "list_item_close"):
            depth, continues = depth + token.nesting, token.nesting < 0
        elif token.type == "heading_open":
            level = int(token.tag[1])
        elif token.type == "inline" and level:
            parent = sections[-1]
            while parent.parent and parent.level >= level:
                parent = parent.parent
            parent.has_parts = True
            sections.append(Section(level, _plain(token.children or []), row, parent=parent))
            level = 0
        elif token.type == "inline":
            lines = _lines(token.children or [], row, depth)
            sections[-1].lines += [replace(line, continues=continues) for line in lines]
            continues = True
        elif token.type in ("fence", "code_block"):
            sections[-1].lines.append(Line(row, tidy(token.content), depth, continues=True))
    return sections


def _lines(inline: Sequence[Token], row: int, depth: int) -> list[Line]:
    """A paragraph is one text, unless several of its lines each start with a term."""
    written: list[list[Token]] = [[]]
    for token in inline:
        if token.type in ("softbreak", "hardbreak"):
            written.append([])
        elif token.type != "text" or token.content:
            written[-1].append(token)
    lines: list[Line] = []
    for number, tokens in enumerate(written, row):
        line = _line(tokens, number, depth)
        last = lines[-1] if lines else None
        if not last or (line.pair and (line.is_marked or not (last.is_marked or depth))):
            lines.append(line)
        elif line.text.startswith(": ") and not last.pair:  # a definition list
            last.pair, last.is_marked = (last.text, line.text[2:]), True
            last.text += line.text
        else:
            last.text += f" {line.text}"
            if last.pair:
                last.pair = last.pair[0], f"{last.pair[1]} {line.text.removeprefix(': ')}".strip()
    return [line for line in lines if line.text]


def _line(tokens: Sequence[Token], row: int, depth: int) -> Line:
    text = _plain(tokens)
    if tokens and tokens[0].type in ("strong_open", "em_open", "code_inline"):
        end = next((n for n, t in enumerate(tokens, 1) if t.nesting < 1 and not t.level), 0)
        term, rest = _plain(tokens[:end]), _plain(tokens[end:])
        after = _AFTER_A_TERM.match(rest)
        assert after
        if after[2] or term.endswith((":", ".", "-")) or not rest[:1].islower() or depth:
            term = " ".join(filter(None, [term.rstrip(" :.-–—"), after[2] and after[1]]))
            pair = term, rest[after.end() :] if after[2] else rest
            return Line(row, text, depth, pair, is_marked=tokens[0].type != "em_open" or bool(rest))
    return Line(row, text, depth, split_pair(text))


def _plain(tokens: Sequence[Token]) -> str:
    if all(token.type != "html_inline" for token in tokens):
        return one_line("".join(_words(token) for token in tokens))
    return one_line(plain_text(_PARSER.renderer.render(tokens, _PARSER.options, {})))


def _words(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return "" if token.type == "image" else token.content
