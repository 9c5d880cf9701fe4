"""The words of an HTML fragment, as Moodle and Anki store them."""

import re
from html.parser import HTMLParser

from documents.text import listing, tidy

_BLOCKS = frozenset(
    ["br", "p", "div", "li", "ul", "ol", "tr", "table", "pre", "blockquote", "hr", "dt", "dd"]
    + [f"h{level}" for level in range(1, 7)]
)
_INLINE = listing(
    """a abbr b big body code col colgroup del em font head html i img ins kbd link mark meta s
    small span strike strong sub sup tbody td tfoot th thead tt u audio video source figure
    nolink"""
)
_HIDDEN = frozenset(["script", "style", "title"])
_NOT_A_TAG = re.compile(r"""<(?!/?[a-zA-Z](?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+>)""")
_PLAIN_DIGITS = "0123456789+-=()n"
_RAISED = dict(zip(_PLAIN_DIGITS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip(_PLAIN_DIGITS, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙ", strict=True))


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HIDDEN or tag in ("sub", "sup"):
            self.inside = tag
        elif tag in _BLOCKS:
            self.pieces.append("\n• " if tag == "li" else "\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif tag not in _INLINE and not attrs and ":" not in tag:
            # No tag at all, but the `<int>` of `vector<int>`.
            self.pieces.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.inside:
            self.inside = ""
        elif tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self.inside in _HIDDEN:
            return
        if self.inside:
            # 2<sup>8</sup> must not become 28.
            small, sign = (_RAISED, "^") if self.inside == "sup" else (_LOWERED, "_")
            data = "".join(map(small.__getitem__, data)) if set(data) <= set(small) else sign + data
        self.pieces.append(re.sub(r"\s+", " ", data))


def plain_text(html: str) -> str:
    if "<" not in html and "&" not in html:
        return tidy(re.sub(r"\s+", " ", html))
    parser = _Words()
    # The parser takes quadratic time over markup that never closes, and raises on some.
    html = re.sub(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>", "", html, flags=re.DOTALL)
    parser.feed(_NOT_A_TAG.sub("&lt;", html))
    parser.close()
    return tidy("".join(parser.pieces))
