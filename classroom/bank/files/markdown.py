"""A file's text as the bank's Markdown, with its maths, code, lists and tables."""

import re
from typing import Any
from urllib.parse import quote

import nh3
from bs4 import NavigableString, Tag
from markdownify import MarkdownConverter

from classroom.bank.content import limits, markup
from classroom.bank.files.texts import FORMULA, LONGEST_SOURCE, Marked, html_of
from documents.markup import plain_text
from documents.text import listing, visible

MOST_TAGS = 3000
# While a text is converted, these stand for marks that may prove needless or impossible to draw.
_ESCAPE, _STAR, _TILDE = "\x01", "\x02", "\x03"
_SPECIAL = re.compile(r"[\\`*_\[\]$<&~|]|(?:^|(?<=^ ))[>+-]|(?<=[0-9])[.)](?= |$)")
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_LABELS = {"a": list("abcdefghijklmnopqrstuvwxyz"), "i": _ROMAN}

_cleaner = nh3.Cleaner(
    tags=set(
        listing(
            """a b blockquote br caption code dd del div dl dt em figcaption h1 h2 h3 h4 h5 h6 i kbd
            li mark ol p pre q s samp span strike strong sub sup table tbody td th thead tr tt u
            ul"""
        )
    ),
    clean_content_tags={"script", "style", "title"},
    attributes={"a": {"href"}, "ol": {"start", "type"}, "code": {"class"}, "pre": {"class"}},
    attribute_filter=lambda _tag, name, value: (
        quote(value, safe="%/:?#&=+@,;") if name == "href" else value
    ),
    url_schemes={"http", "https"},
    url_relative="deny",
)


class TooIntricate(Exception):
    pass


def markdown_of(text: str) -> str:
    """Raises TooIntricate. What is too long for the bank is left for the bank's check to refuse."""
    if len(text) > limits.LONGEST_TEXT:
        return text
    html = html_of(text)
    is_bare = not isinstance(text, Marked) or "<" not in re.sub("</?p>", "", html, count=2)
    if is_bare and not FORMULA.search(text):
        return markup.escaped(re.sub(r"[^\S\n]+", " ", text))
    if len(html) > LONGEST_SOURCE or html.count("<") > MOST_TAGS:
        raise TooIntricate
    try:
        draft = _converter.convert(visible(_cleaner.clean(html)))
    except RecursionError:
        raise TooIntricate from None
    return _settled(re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<! ) ++\n", "\n", draft)).strip())


def _settled(draft: str) -> str:
    """Emphasis stays where Markdown can draw it, and escapes where they are needed."""
    bare = draft.replace(_STAR, "").replace(_TILDE, "")
    if len(bare.replace(_ESCAPE, "")) > limits.LONGEST_TEXT:
        return bare
    drawn = draft.replace(_STAR, "*").replace(_TILDE, "~")
    if drawn != bare and markup.plain(_escaping(drawn)) != markup.plain(_escaping(bare)):
        drawn = bare
    loose, strict = drawn.replace(_ESCAPE, ""), _escaping(drawn)
    return loose if loose == strict or markup.html(loose) == markup.html(strict) else strict


def _escaping(draft: str) -> str:
    return draft.replace(_ESCAPE, "\\")


def _language(block: Tag) -> str:
    classes = " ".join(str(each.get("class", "")) for each in (block, *block.find_all("code")))
    named = re.search(r"lang(?:uage)?-([\w#+]{1,20})", classes)
    return named[1] if named else ""


def _fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    lines = code.replace("\xa0", " ").strip("\n").rstrip()
    return f"\n\n{fence}{language}\n{lines}\n{fence}\n\n" if lines else ""


def _emphasis(mark: str, *tags: str) -> Any:
    def convert(_self: Any, _element: Tag, text: str, parent_tags: set[str]) -> str:
        if parent_tags.intersection(["_noformat", *tags]):
            return text
        # Markdown's marks hug their words, and end with their line.
        return re.sub(r"\S(?:.*\S)?", lambda words: mark + words[0] + mark, text)

    return convert


class _Converter(MarkdownConverter):
    convert_i = convert_em = _emphasis(_STAR, "i", "em")
    convert_b = convert_strong = _emphasis(_STAR * 2, "b", "strong", "u", "mark")
    # Markdown has no underlining, and a question may ask about the word that stands out.
    convert_u = convert_mark = convert_b
    convert_s = convert_del = convert_strike = _emphasis(_TILDE * 2, "s", "del", "strike")

    def escape(self, text: str, parent_tags: set[str]) -> str:
        # Editors indent code with spaces that do not break.
        indent = re.match(r"\xa0[ \xa0]++(?=\S)", text)
        pieces, position = ["&nbsp;" * len(indent[0])] if indent else [], 0
        text = re.sub(r"\s+", " ", text[indent.end() if indent else 0 :])
        for found in FORMULA.finditer(text):
            dollars = "$$" if found.lastgroup in ("display", "doubled") else "$"
            formula = found[found.lastgroup or 0].strip()
            pieces.append(_SPECIAL.sub(rf"{_ESCAPE}\g<0>", text[position : found.start()]))
            pieces.append(formula and dollars + formula + dollars)
            position = found.end()
        return "".join([*pieces, _SPECIAL.sub(rf"{_ESCAPE}\g<0>", text[position:])])

    def process_text(self, el: NavigableString, parent_tags: set[str]) -> str:
        text: str = super().process_text(el, parent_tags)  # type: ignore[misc]
        begins_a_line = isinstance(el.previous_sibling, Tag) and el.previous_sibling.name == "br"
        return text.lstrip(" ") if begins_a_line and "_noformat" not in parent_tags else text

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " if "_inline" in parent_tags else "\n"

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{text.strip()}\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _fenced(text, _language(el))

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.find("br") and "_noformat" not in parent_tags:
            return _fenced(text, _language(el))
        return str(super().convert_code(el, text, parent_tags))  # type: ignore[misc]

    convert_tt = convert_code

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.escape(plain_text(str(el)), parent_tags)

    convert_sub = convert_sup

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The choices may name a list's items by their letters, which Markdown would number."""
        style = str(el.parent.get("type", "")) if el.parent else ""
        labels, place = _LABELS.get(style.lower(), []), len(el.find_previous_siblings("li"))
        if place < len(labels):
            label = labels[place].upper() if style.isupper() else labels[place]
            return f"{label}) {text.strip()}\n"
        return str(super().convert_li(el, text, parent_tags))  # type: ignore[misc]


_converter = _Converter(bullets="-", autolinks=False, table_infer_header=True)
