"""A file's text, in whichever markup it came: its plain words, its HTML, and its pictures."""

import re
from enum import Enum, auto
from html import escape, unescape
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from documents.markup import plain_text

# Of a text's markup, without its pictures. Word pastes a great deal of it around a few words.
LONGEST_SOURCE = 100_000
# Moodle's `\(x\)`, `\[x\]` and `$$x$$`. `$x$` too, but not the `$a.$b` of a program or a price.
FORMULA = re.compile(
    r"\\\((?P<inline>(?:(?!\\\().){1,1000}?)\\\)"
    r"|\\\[(?P<display>(?:(?!\\\[).){1,1000}?)\\\]"
    r"|\$\$(?P<doubled>[^$]{1,1000}+)\$\$"
    r"|(?<![\w$\\])\$(?=\S)(?P<single>[^$\n]{1,1000}+)(?<=[^\s\\])\$(?![\w${(])",
    re.DOTALL,
)
_BLOCKS = "p|div|ul|ol|li|dl|dt|dd|table|thead|tbody|tfoot|tr|td|th|caption|blockquote|h[1-6]|hr"
_OTHER_MEDIA = "audio|video|iframe|object|embed|svg|canvas|math"
_KNOWN = (
    rf"(?:{_BLOCKS}|{_OTHER_MEDIA}|a|abbr|b|big|body|br|center|cite|code|col|colgroup|del|em"
    r"|figure|figcaption|font|head|html|i|img|ins|kbd|mark|nolink|pre|q|s|samp|script|section"
    r"|small|span|strike|strong|style|sub|sup|title|tt|u|var|\w{1,3}:\w+)"
)
_ATTRIBUTES = r"""\s[^<>="']*+=(?:[^<>"']++|"[^"]*+"|'[^']*+')*+"""
# `vector<int>` and `a<b and c>d` have no tag.
_TAG = rf"/?{_KNOWN}\s*+/?>|[a-z][\w:-]*+{_ATTRIBUTES}>|(?:{_OTHER_MEDIA})\s|!--|[!?][^<>]*+>"
_NOT_A_TAG = re.compile(rf"<(?!{_TAG})", re.IGNORECASE)
_SIGN_OF_HTML = re.compile(
    rf"</{_KNOWN}>|<[bh]r\s*+/?>|<{_KNOWN}(?:>\w|{_ATTRIBUTES}>)|&(?:[a-z]{{2,8}}|#x?\w{{2,6}});",
    re.IGNORECASE,
)
_PICTURE = re.compile(rf"<img{_ATTRIBUTES}>", re.IGNORECASE)
_MEDIA = re.compile(
    rf"<(?:img|{_OTHER_MEDIA})[\s>]|href=.@@PLUGINFILE@@|background(?:-image)?: ?url\(",
    re.IGNORECASE,
)
_BREAK_AT_A_BLOCK = re.compile(
    rf"(</?(?:{_BLOCKS}|br)\b[^<>]*+>)\s*+|\n[ \t]*+(?=</?(?:{_BLOCKS})\b)", re.IGNORECASE
)

# Moodle's Markdown lets HTML through. What comes out is sanitised as any other HTML is.
_markdown = MarkdownIt("js-default", {"html": True, "breaks": True, "maxNesting": 10}).disable(
    ["hr", "lheading"]
)
dollarmath_plugin(_markdown, allow_space=False, allow_digits=False, double_inline=True)
for _name in ("math_inline", "math_inline_double", "math_block"):
    _markdown.add_render_rule(
        _name, lambda _, tokens, n, *__: escape(tokens[n].content).join([tokens[n].markup] * 2)
    )


class Markup(Enum):
    HTML = auto()
    AUTO = auto()  # Moodle's own: HTML in which a new line is a break
    MARKDOWN = auto()
    PLAIN = auto()


class Picture(NamedTuple):
    source: str
    description: str = ""


class Marked(str):
    """The plain words of a text that came with markup. Any other `str` is only its words."""

    html: str  # without its pictures
    pictures: tuple[Picture, ...]
    has_other_media: bool


def marked(source: str, markup: Markup) -> str:
    if markup is Markup.PLAIN or (markup is Markup.AUTO and not _SIGN_OF_HTML.search(source)):
        return source
    if markup is Markup.MARKDOWN and len(source) <= LONGEST_SOURCE:
        # One line is no list or quotation: `> 5` and `- 3` are answers.
        source = source.strip()
        html = _markdown.render(source) if "\n" in source else _markdown.renderInline(source)
    elif markup is Markup.AUTO:
        html = _with_breaks(source)
    else:
        html = source
    pictures = tuple(_picture(tag) for tag in _PICTURE.findall(html))
    html = _NOT_A_TAG.sub("&lt;", _PICTURE.sub(" ", html)[: LONGEST_SOURCE + 1])
    text = Marked(plain_text(html))
    text.html, text.pictures, text.has_other_media = html, pictures, has_media(html)
    # In a question about HTML, `<a href="x">` is the answer itself.
    return (
        source
        if markup is Markup.AUTO and not (text or shows_media(text) or _is_blank(html))
        else text
    )


def reworded(text: str, words: str) -> str:
    """The same markup, for other plain words."""
    other = Marked(words)
    other.html, other.pictures = html_of(text), pictures_in(text)
    other.has_other_media = isinstance(text, Marked) and text.has_other_media
    return other


def in_words(text: str, *, is_html: bool) -> str:
    return marked(text, Markup.HTML if is_html else Markup.PLAIN)


def html_of(text: str) -> str:
    return text.html if isinstance(text, Marked) else escape(text.strip()).replace("\n", "<br>")


def pictures_in(text: str) -> tuple[Picture, ...]:
    return text.pictures if isinstance(text, Marked) else ()


def shows_media(text: str) -> bool:
    return isinstance(text, Marked) and bool(text.pictures or text.has_other_media)


def has_media(html: str) -> bool:
    return bool(_MEDIA.search(html))


def _is_blank(html: str) -> bool:
    """As an editor leaves a field in which nothing was typed."""
    return bool(re.fullmatch(r"\s*<p\b[^<>]*+>(?:<br ?/?>|&nbsp;|\s)*+</p>\s*", html))


def _with_breaks(source: str) -> str:
    joined = _BREAK_AT_A_BLOCK.sub(lambda found: found[1] or "", source.strip())
    # A line may also end within a tag.
    return re.sub(r"(</?[a-zA-Z][^<>]*+>)|\n", lambda found: found[1] or "<br>", joined)


def _picture(tag: str) -> Picture:
    pairs = re.findall(r"""\s(src|alt)\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]*+)""", tag, re.IGNORECASE)
    values = {name.lower(): unescape(value.strip("\"'")).strip() for name, value in pairs}
    return Picture(values.get("src", ""), values.get("alt", ""))
