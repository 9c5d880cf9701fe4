"""A question's Markdown, with `$maths$` and code, as safe HTML and as plain text.

HTML in it is text, as a course on programming needs. Callers bound its length.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

import nh3
import pygments
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from classroom.bank.content import maths
from documents.text import listing

DEEPEST = 20
MOST_CELLS = 1000
# A lexer is a heap of regular expressions, and the little used ones are the ones that hang.
LANGUAGES = listing(
    """asm bash c c# c++ cpp cs csharp css go haskell html java javascript js json julia kotlin
    matlab nasm php prolog py python r ruby rust scala sh shell sql swift ts typescript xml yaml"""
)
_TAGS = listing("a blockquote br code em li ol p pre s span strong table tbody td th thead tr ul")
_SPECIAL = re.compile(r"[\\`*_\[\]$<&~|]|^[>+-]|(?<=[0-9])[.)](?= |$)", re.MULTILINE)


def _highlighted(code: str, language: str, _attributes: str) -> str:
    if language.lower() not in LANGUAGES:
        return ""
    formatter = HtmlFormatter(nowrap=True, classprefix="code-")
    return pygments.highlight(code, get_lexer_by_name(language), formatter)


def _formula(_renderer: Any, tokens: Sequence[Token], place: int, *_: Any) -> str:
    token = tokens[place]
    return maths.mathml(token.content.strip(), block=token.markup == "$$")


def _parser(*without: str) -> MarkdownIt:
    options = {"breaks": True, "maxNesting": DEEPEST, "highlight": _highlighted}
    parser = MarkdownIt("js-default", options)
    # These would swallow a `# comment`, a gap's `_____` or `[1]: a note`, or fetch from a host.
    parser.disable(["heading", "lheading", "hr", "reference", "image", *without])
    # With no space inside a dollar and no digit outside, "$5 and $10" is money.
    dollarmath_plugin(
        parser, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    for name in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(name, _formula)
    return parser


_markdown, _without_tables = _parser(), _parser("table")
_cleaner = nh3.Cleaner(
    tags={*_TAGS, *maths.TAGS},
    attributes={
        "a": {"href"},
        "ol": {"start"},
        "span": {"class"},
        **{tag: set(maths.ATTRIBUTES) for tag in maths.TAGS},
    },
    # A link must not take a student out of a poll, and a keyboard must reach what scrolls.
    set_tag_attribute_values={"a": {"target": "_blank"}, "pre": {"tabindex": "0"}},
    url_schemes={"http", "https"},
    url_relative="deny",
)


@lru_cache(maxsize=2048)
def html(source: str) -> str:
    """A single paragraph comes without its tags."""
    tokens = _parsed(source)
    if [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]:
        tokens = tokens[1:2]
    return _cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, {})).strip()


@lru_cache(maxsize=2048)
def plain(source: str) -> str:
    """Without its marks. Maths stays as it was written, between its dollars."""
    return re.sub(r" \| \n", "\n", _words(_parsed(source))).strip()


def portable(source: str) -> str:
    """HTML for another program, with maths as `\\(x\\)` and code not coloured."""
    tokens = _parsed(source)
    for token in [*tokens, *(child for each in tokens for child in each.children or ())]:
        if token.type.startswith("math"):
            formula = escape(" ".join(token.content.split()), quote=False)
            formula = rf"\[{formula}\]" if token.markup == "$$" else rf"\({formula}\)"
            token.type, token.content = (
                "html_inline",
                f"<p>{formula}</p>" if token.block else formula,
            )
        elif token.type == "text":
            # Set apart, a sign cannot be taken for the start of a formula.
            words = re.sub(
                r"\$|\\(?=[(\[])", r"<span>\g<0></span>", escape(token.content, quote=False)
            )
            token.type, token.content = "html_inline", words
    options = OptionsDict({**_markdown.options, "highlight": None})  # type: ignore[typeddict-item]
    return str(_markdown.renderer.render(tokens, options, {})).strip()


def escaped(text: str) -> str:
    """Markdown that shows this plain text as it stands. Most text needs no change."""
    text = "\n".join(line.strip() for line in text.strip().splitlines())
    if not _SPECIAL.search(text) or (plain(text) == text and "<math" not in html(text)):
        return text
    return _SPECIAL.sub(r"\\\g<0>", text)


def _parsed(source: str) -> list[Token]:
    # One line is no list or quotation: `> 5`, `- 3` and `1.` are answers.
    if "\n" not in source:
        return _markdown.parseInline(source.strip())
    # A table's short rows are filled out, so a small text can ask for a huge one.
    lines = source.splitlines()
    cells = len(lines) * max(line.count("|") for line in lines)
    return (_markdown if cells <= MOST_CELLS else _without_tables).parse(source)


def _words(tokens: Sequence[Token]) -> str:
    pieces = []
    for token in tokens:
        if token.type.startswith("math"):
            ending = "\n" if token.block else ""
            pieces.append(f"{token.markup}{token.content.strip()}{token.markup}{ending}")
        elif token.type == "list_item_open":
            pieces.append(f"{token.info}. " if token.info else "• ")
        elif token.type in ("softbreak", "hardbreak", "paragraph_close", "tr_close"):
            pieces.append("\n")
        elif token.type in ("td_close", "th_close"):
            pieces.append(" | ")
        else:
            pieces.append(_words(token.children) if token.children else token.content)
    return "".join(pieces)
