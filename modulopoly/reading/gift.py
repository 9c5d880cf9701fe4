"""Moodle's GIFT format: `::title:: question {=right ~wrong ~wrong}`."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from modulopoly.reading import drafts
from modulopoly.reading.drafts import Draft

# While a question is taken apart, each escaped sign is a lone surrogate, which no file can hold.
_SIGNS = "\\~=#{}:"
_HIDE = {sign: chr(0xD800 + place) for place, sign in enumerate(_SIGNS)} | {"n": chr(0xD8FF)}
_SHOW = {ord(hidden): "\n" if sign == "n" else sign for sign, hidden in _HIDE.items()}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_TITLE = re.compile(r"\s*::.*?::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d+)?)%")
_TAG = re.compile(r"</(?:p|b|i|em|strong|span|div|sub|sup)>|<br\s*/?>", re.IGNORECASE)
_ANSWERS = re.compile(r"\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[#}])", re.IGNORECASE)
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
GAP = "_____"


def recognises(text: str) -> bool:
    return bool(_ANSWERS.search(text)) or bool(re.search(r"(?m)^::.*::.*\{\s*\}", text[:5000]))


def read(lines: list[str]) -> Iterator[Draft]:
    for line, block in _blocks(lines):
        yield _question(line, block)


def _blocks(lines: list[str]) -> Iterator[tuple[int, str]]:
    """An empty line ends a question, unless its braces are open. So does the next question."""
    start, block, braces = 0, list[str](), ""  # `braces` is the last one seen
    for number, raw in enumerate(lines, 1):
        line = _ESCAPE.sub(lambda found: _HIDE[found[1]], raw).strip()
        if line.startswith(("//", "$CATEGORY:")):
            continue
        another = braces and (line.startswith("::") or "{" in line)
        if block and (another or (not line and braces != "{")):
            yield start, "\n".join(block)
            block, braces = [], ""
        if line:
            start = start if block else number
            block.append(line)
            braces = "".join(re.findall("[{}]", line))[-1:] or braces
    if block:
        yield start, "\n".join(block)


def _question(line: int, block: str) -> Draft:
    if title := _TITLE.match(block):
        block = block[title.end() :]
    before, opened, rest = block.partition("{")
    inside, closed, after = rest.partition("}")
    marked = _FORMAT.match(before)
    is_html = bool(marked and marked[1].lower() == "html")
    has_gap = any(map(str.isalnum, _words(after, is_html))) or (
        after.strip() and not _words(before, is_html).rstrip().endswith(("?", ":"))
    )
    text = _words(before + (GAP + after if has_gap else ""), is_html)
    if opened and (not closed or "{" in inside):
        return Draft(line, text, flaw=_("its answers have no closing brace."))
    inside = inside.partition("####")[0].strip()
    if kind := _other_kind(block, inside, after) if opened else "description":
        return drafts.of_another_kind(line, text, kind)
    if (truth := inside.partition("#")[0].strip().upper()) in _TRUTHS:
        return drafts.true_or_false(line, text, is_true=_TRUTHS[truth])
    return drafts.weighed(line, text, [_answer(each, is_html) for each in _answers(inside)])


def _other_kind(block: str, inside: str, after: str) -> str:
    if not inside:
        return "essay"
    if inside.startswith("#"):
        return "numerical"
    if "{" in after:
        return "cloze"
    if drafts.has_media(block):
        return "picture"
    if "~" in inside or inside.partition("#")[0].strip().upper() in _TRUTHS:
        return ""
    return "matching" if "->" in inside else "shortanswer"


def _answers(inside: str) -> list[str]:
    """With an answer on each line, an `=` inside one is a sign that nobody escaped: `x = 1`."""
    lines = re.split(r"\n(?=[=~])", inside)
    if len(lines) > 1 and not any(re.search(r"~|\s=[^\s=]", line[1:]) for line in lines):
        return [line for line in lines if line[0] in "=~"]
    return re.findall(r"[=~][^=~]*", inside)


def _answer(marked: str, is_html: bool) -> tuple[str, float]:
    text, share = marked[1:].partition("#")[0], drafts.FULL_MARKS * (marked[0] == "=")
    if weight := _WEIGHT.match(text):
        return _words(text[weight.end() :], is_html), float(weight[1].replace(",", "."))
    return _words(text, is_html), share


def _words(text: str, is_html: bool) -> str:
    if marked := _FORMAT.match(text):
        text, is_html = text[marked.end() :], marked[1].lower() == "html"
    else:
        is_html = is_html or bool(_TAG.search(text) and re.match(r"\s*<(p|div)\b[^>]*>\s*\S", text))
    return drafts.in_words(text.replace("\n", " ").translate(_SHOW), is_html=is_html)
