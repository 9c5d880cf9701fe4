"""Moodle's GIFT format: `::title:: question {=right ~wrong ~wrong}`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classroom.bank.files import drafts, filing, gift_answers, gift_signs
from classroom.bank.files.drafts import Draft
from classroom.bank.files.gift_answers import markup_of, text_in
from classroom.bank.files.texts import Markup

GAP = "_____"
_CATEGORY = "$CATEGORY:"
_TITLE = re.compile(r"\s*+::.*?::", re.DOTALL)
_TAG = re.compile(r"\[tag:([^\[\]]*+)\]")
_TRUTH = "|".join(gift_answers.TRUTHS)
_ANSWERS = re.compile(rf"\{{\s*+(?:[=~#]|>\s*+\d|(?:{_TRUTH})\s*+[#}}])", re.IGNORECASE)
# With no answers of the usual kinds: an essay, a title, a category, or a Cloze gap.
_OTHER_SIGNS = re.compile(r"(?m)\{\s*+\}[ \t]*+$|^::.*::.*\{|^\$CATEGORY:|\{\d*+:[A-Z_]++:")
_CLOZE = re.compile(r"\{\d*+:[A-Z_]++:")


@dataclass
class _Block:
    """The lines of one question."""

    start: int
    topic: str
    tags: list[str]
    lines: list[str] = field(default_factory=list)
    is_open: bool = False  # its last brace
    has_answers: bool = False

    def add(self, line: str) -> None:
        self.lines.append(line)
        self.has_answers |= bool(
            _ANSWERS.search("{" + line if self.is_open else line)
            or _ANSWERS.search(line)
            or line.endswith("{}")
        )
        if "{" in line or "}" in line:
            self.is_open = line.rfind("{") > line.rfind("}")

    def ends_before(self, line: str) -> bool:
        """An empty line ends a question, unless its braces are open. So does the next question."""
        if not line:
            return not self.is_open and not (
                len(self.lines) == 1 and _TITLE.fullmatch(self.lines[0])
            )
        return line.lstrip().startswith("::") or (self.has_answers and "{" in line)


def recognises(text: str) -> bool:
    return bool(_ANSWERS.search(text) or _OTHER_SIGNS.search(text[:5000]))


def read(lines: list[str]) -> Iterator[Draft]:
    for block in _blocks(lines):
        draft = _question(block.start, "\n".join(block.lines))
        yield filing.tagged(draft, block.tags)._replace(topic=block.topic)


def _blocks(lines: list[str]) -> Iterator[_Block]:
    block: _Block | None = None
    topic, tags = "", list[str]()
    for number, raw in enumerate(lines, 1):
        if raw.lstrip().startswith("//"):
            tags += _TAG.findall(raw)
        elif raw.lstrip()[: len(_CATEGORY)].upper() == _CATEGORY:
            topic = filing.topic_of(raw.partition(":")[2])
        else:
            line = gift_signs.hidden(raw).rstrip()
            if block and block.ends_before(line):
                yield block
                block = None
            if line and not block:
                block, tags = _Block(number, topic, tags), []
            if block:
                block.add(line)
    if block:
        yield block


def _question(line: int, block: str) -> Draft:
    if title := _TITLE.match(block):
        block = block[title.end() :]
    # Braces before the answers are a program's, which nobody escaped.
    found = _ANSWERS.search(block) or re.search(r"\{\s*+\}\s*+\Z", block) or re.search("{", block)
    markup, before = markup_of(block[: found.start()] if found else block, Markup.AUTO)
    if not found:
        return drafts.of_another_kind(line, text_in(before, markup), "description")
    inside, closed, after = block[found.start() + 1 :].partition("}")
    text = text_in(before, markup)
    if any(map(str.isalnum, text_in(after, markup))) or (
        after.strip() and not text.rstrip().endswith(("?", ":"))
    ):
        text = text_in(before + GAP + after, markup)
    elif "<" in after:
        text = text_in(before + after, markup)
    if not closed or "{" in inside or not gift_signs.is_balanced(before):
        return Draft(line, text, flaw=_("its answers have no closing brace."))
    if "{" in after or _CLOZE.search(block):
        return drafts.of_another_kind(line, text, "cloze")
    answers, marked, feedback = inside.rpartition("####")
    if not marked:
        answers, feedback = inside, ""
    try:
        draft = gift_answers.read(Draft(line, text), answers.strip(), markup)
    except drafts.Unusable as flaw:
        return Draft(line, text, flaw=str(flaw))
    return draft._replace(explanation=text_in(feedback, markup))
