"""Anki's gaps: `{{c1::answer::hint}}`. They can hold braces, as formulas do, and other gaps."""

import re
from dataclasses import dataclass, field

from documents.limits import MAX_DEPTH

_OPENING = re.compile(r"\{\{c\d+(?:,\d+)*::")
_TOKEN = re.compile(_OPENING.pattern + r"|::|\\[{}]|[^{}:\\]++|.", re.DOTALL)
_BLANK = "…"


@dataclass
class _Gap:
    answer: list[str] = field(default_factory=list)
    braces: int = 0  # of its own text, still open
    in_hint: bool = False

    def add(self, text: str) -> None:
        if not self.in_hint:
            self.answer.append(text)


def first_gap(text: str) -> tuple[str, str] | None:
    """The answer to the first gap, and the text with that gap blank and the others filled in."""
    if not _OPENING.search(text):
        return None
    return _first_gap(text, {"{": 1, "}": -1}) or _first_gap(text, {})


def _first_gap(text: str, nesting: dict[str, int]) -> tuple[str, str] | None:
    """With no `nesting`, for braces that do not pair up, the first `}}` ends a gap."""
    whole = _Gap()
    gaps, term, position = [whole], None, 0
    while found := _TOKEN.match(text, position):
        token, gap, position = found[0], gaps[-1], found.end()
        if token.startswith("{{c") and len(gaps) <= MAX_DEPTH:
            gaps.append(_Gap())
        elif gap is whole:
            whole.add(token)
        elif not gap.braces and text.startswith("}}", found.start()):
            answer, position = "".join(gaps.pop().answer), position + 1
            if term is None and gaps[-1] is whole:
                term = answer
            gaps[-1].add(_BLANK if gaps[-1] is whole and answer == term else answer)
        elif token == "::" and not gap.braces:
            gap.in_hint = True
        else:
            gap.braces = max(0, gap.braces + nesting.get(token, 0))
            gap.add(token)
    return None if term is None or len(gaps) > 1 else (term, "".join(whole.answer))
