"""What stands between a GIFT question's braces, which also says what kind it is."""

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.bank.content import Kind
from classroom.bank.files import drafts, texts
from classroom.bank.files.drafts import FULL_MARKS, Draft, Unusable
from classroom.bank.files.gift_signs import shown
from classroom.bank.files.texts import Markup
from documents.errors import excerpt
from documents.text import one_line

TRUTHS = {
    **dict.fromkeys(("T", "TRUE", "VERDADERO", "VRAI"), True),
    **dict.fromkeys(("F", "FALSE", "FALSO", "FAUX"), False),
}
MOST_SIGNS = 2000
_MARKUPS = {
    "html": Markup.HTML,
    "moodle": Markup.AUTO,
    "markdown": Markup.MARKDOWN,
    "plain": Markup.PLAIN,
}
_MARKUP = re.compile(rf"\s*+\[({'|'.join(_MARKUPS)})\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*+%(-?[0-9]{1,3}(?:[.,][0-9]+)?)%")
_ORDERING = re.compile(r">\s*+\d++[ A-Za-z0-9_]*+\n")
_SHARP = re.compile(r"\b(?:[A-GJ]|Do|Re|Mi|Fa|Sol|La|Si)\Z")


class _Answer(NamedTuple):
    source: str
    share: float
    feedback: str | None  # None with no `#`
    is_weighted: bool


def markup_of(source: str, usual: Markup) -> tuple[Markup, str]:
    named = _MARKUP.match(source)
    return (_MARKUPS[named[1].lower()], source[named.end() :]) if named else (usual, source)


def text_in(source: str, usual: Markup) -> str:
    markup, source = markup_of(source, usual)
    text = texts.marked(shown(source.strip()), markup)
    if markup in (Markup.HTML, Markup.MARKDOWN) or "\n" not in source.strip():
        return text
    # A line that the file breaks is one line of plain words, but code needs its breaks.
    return texts.reworded(text, texts.marked(shown(source.replace("\n", " ")), markup))


def read(asked: Draft, inside: str, markup: Markup) -> Draft:
    """Raises Unusable."""
    if inside.count("=") + inside.count("~") > MOST_SIGNS:
        raise Unusable(_("it has more than %(limit)s answers.") % {"limit": MOST_SIGNS})
    if not inside:
        return asked._replace(kind=Kind.OPEN)
    if inside.startswith("#"):
        return _numerical(asked, inside[1:].strip(), markup)
    if options := _ORDERING.match(inside):
        items = [text_in(line, markup) for line in inside[options.end() :].split("\n")]
        return asked._replace(kind=Kind.ORDERING, choices=items)
    if "~" in inside:
        return _choices(asked, inside, markup)
    truth, *feedback = inside.split("#", 2)
    if (is_true := TRUTHS.get(truth.strip().upper())) is not None:
        draft = drafts.true_or_false(asked.line, asked.text, is_true=is_true)
        # The first is for those who get it wrong.
        told = zip((draft.choices[is_true], draft.right[0]), feedback, strict=False)
        return draft._replace(feedback=[(each, text_in(source, markup)) for each, source in told])
    marked = _split(inside)
    if len(marked) > 1 and any("->" in each and not _WEIGHT.match(each[1:]) for each in marked):
        return _matching(asked, marked, markup)
    if "=" not in inside and "\n" in inside.partition("#")[0]:
        raise Unusable(_("it has no right answer."))
    answers = [_answer("=" + each.removeprefix("=")) for each in marked]
    typed = [(one_line(shown(answer.source)), answer.share) for answer in answers]
    draft = drafts.short_answer(asked.line, asked.text, typed)
    said = [(text, answer) for (text, _share), answer in zip(typed, answers, strict=True)]
    return _with_warnings(draft._replace(feedback=_feedback(said, markup)), answers, inside)


def _split(inside: str) -> list[str]:
    """With an answer on each line, an `=` inside one is a sign that nobody escaped: `x = 1`."""
    # `~=` marks a right answer, unless the answers are signs, as `==`, or formulas, as `=A1`.
    if not re.search(r"(?:^|\s)==\w", inside):
        inside = re.sub(r"~[ \t]*+=(?!=|[ \t]*+(?:[\n~#]|\Z))", "=", inside)
    lines = re.split(r"\n[ \t]*+(?=[=~])", inside)
    if len(lines) < 2 or any(re.search(r"~|\s=[^\s=]", line[1:]) for line in lines):
        lines = re.findall(r"[=~]?[^=~]*+", inside)
    return [line for line in lines if line.strip()]


def _answer(marked: str) -> _Answer:
    source, has_feedback, feedback = (marked[1:] if marked[0] in "=~" else marked).partition("#")
    share = float(FULL_MARKS * (marked[0] == "="))
    if weight := _WEIGHT.match(source):
        source, share = source[weight.end() :], float(weight[1].replace(",", "."))
    return _Answer(source, share, feedback if has_feedback else None, bool(weight))


def _feedback(said: list[tuple[str, _Answer]], markup: Markup) -> list[tuple[str, str]]:
    return [(text, text_in(answer.feedback, markup)) for text, answer in said if answer.feedback]


def _choices(asked: Draft, inside: str, markup: Markup) -> Draft:
    answers = [_answer(each) for each in _split(inside)]
    warnings = []
    if (twin := _twin(answers, markup)) is not None:
        cause = _(
            "its right answer and a wrong one became the same text, “%(text)s”, since # starts "
            "feedback. Write \\# for the sign."
        ) % {"text": excerpt(twin)}
        answers = [_with_its_sign(answer) for answer in answers]
        if _twin(answers, markup) is not None:
            raise Unusable(cause)
        warnings.append(" ".join([cause, _("It was read as part of the answer.")]))
    said = [(text_in(answer.source, markup), answer) for answer in answers]
    weights = [(text, answer.share) for text, answer in said]
    draft = drafts.weighed(asked.line, asked.text, weights, single="=" in inside)
    draft = draft._replace(feedback=_feedback(said, markup), warnings=warnings)
    return _with_warnings(draft, answers, inside)


def _twin(answers: list[_Answer], markup: Markup) -> str | None:
    """A text that is both right and wrong, once a `#` has cut it short."""
    alike = [(one_line(text_in(answer.source, markup)), answer) for answer in answers]
    sides = Counter(text for text, _right in {(text, each.share > 0) for text, each in alike})
    cut = (text for text, each in alike if each.feedback is not None and each.source[-1:].strip())
    return next((text for text in cut if text and sides[text] > 1), None)


def _with_its_sign(answer: _Answer) -> _Answer:
    if answer.feedback is None or answer.feedback.partition("#")[0].strip():
        return answer
    rest = answer.feedback.partition("#")[2]
    return answer._replace(source=f"{answer.source}#", feedback=rest or None)


def _with_warnings(draft: Draft, answers: list[_Answer], inside: str) -> Draft:
    """For signs that were probably meant as text."""
    all_have_feedback = all(answer.feedback and answer.feedback.strip() for answer in answers)
    for answer in answers:
        if answer.feedback is None:
            continue
        is_exported = answer.is_weighted and draft.kind is Kind.TEXT
        is_sharp = _SHARP.search(answer.source) and not (all_have_feedback or is_exported)
        if is_sharp or not answer.source.strip():
            cause = _("“%(text)s” is cut short, since # starts feedback. Write \\# for the sign.")
            cause %= {"text": excerpt(one_line(shown(f"{answer.source}#{answer.feedback}")))}
            if answer.share > 0 and not answer.source.strip():
                raise Unusable(cause)
            draft = draft.warned(cause)
    is_cut = len(answers) > len(re.findall(r"(?m)^[ \t]*+[=~]", inside))
    # Short answers are often run together, as in `=am=are`, where only an `x` gives it away.
    is_odd = draft.kind is not Kind.TEXT or any(len(each) == 1 for each in draft.right)
    if len(draft.right) > 1 and is_cut and is_odd and re.search(r"[^\s~]=|\S = ", inside):
        return draft.warned(_("each = starts another right answer. Write \\= for the sign."))
    return draft


def _matching(asked: Draft, marked: list[str], markup: Markup) -> Draft:
    pairs = []
    for each in marked:
        prompt, arrow, match = each.removeprefix("=").partition("->")
        if not arrow:
            cause = _("“%(text)s” is not a pair, written as a -> b.")
            raise Unusable(cause % {"text": excerpt(one_line(shown(prompt)))})
        # Moodle has no markup for a match, which it shows in a menu.
        pairs.append((text_in(prompt, markup), text_in(match, Markup.AUTO)))
    return asked._replace(kind=Kind.MATCHING, pairs=pairs)


def _numerical(asked: Draft, inside: str, markup: Markup) -> Draft:
    # After a `~` comes only what is said to any other number.
    listed, _tilde, otherwise = inside.partition("~")
    answers = [_answer("=" + each.removeprefix("=")) for each in _split(listed)]
    answers = [answer for answer in answers if answer.source.strip() != "*"]
    ranges = [(*_range(shown(answer.source)), answer.share) for answer in answers]
    draft = drafts.numerical(asked.line, asked.text, ranges)
    said = [(str(each[0]), answer) for each, answer in zip(ranges, answers, strict=True)]
    return draft._replace(feedback=_feedback([*said, ("", _answer(f"~{otherwise}"))], markup))


def _range(source: str) -> tuple[Decimal, Decimal]:
    """`3:1`, `2..4` or `3`, as a number and its tolerance."""
    if ".." in source:
        low, high = map(drafts.number_in, source.split("..", 1))
        return (low + high) / 2, (high - low) / 2
    number, _colon, tolerance = source.partition(":")
    return drafts.number_in(number), drafts.number_in(tolerance.strip() or "0")
