"""What every format's reader gives: a question as the file has it, not yet checked."""

import re
import zlib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.bank.content import Kind, Scale
from classroom.bank.content.shuffling import refers_to_others
from classroom.bank.files.texts import Picture
from documents.errors import Remark, excerpt
from documents.text import one_line

FULL_MARKS = 100
_NUMBER = re.compile(
    r"[+-]?(?:\d{1,40}(?:[.,]\d{0,40})?|[.,]\d{1,40})(?:[eE][+-]?\d{1,3})?", re.ASCII
)


class Unusable(Exception):
    """Its message says why a question cannot be used."""


class Draft(NamedTuple):
    """Its texts are plain words, and those that are `texts.Marked` remember their markup."""

    line: int | None
    text: str
    choices: Sequence[str] = ()  # an ordering's are in order, and a short answer's are all it lists
    right: Sequence[str] = ()
    flaw: str = ""  # set when the reader already knows that it cannot be used
    also: Sequence[str] = ()
    topic: str = ""
    from_term: bool = False
    kind: Kind = Kind.CHOICE
    shares: Sequence[tuple[str, float]] = ()  # the percentages of choices that are partly right
    pairs: Sequence[tuple[str, str]] = ()
    number: Decimal | None = None
    tolerance: Decimal | None = None
    scale: Scale | None = None
    wall: bool = True
    shuffle: bool = True
    explanation: str = ""
    feedback: Sequence[tuple[str, str]] = ()  # answers, and what is said to those who give them
    pictures: Sequence[Picture] = ()  # beside those in its text
    files: Mapping[str, str] = MappingProxyType({})  # in base64, by name
    link: str = ""  # to a picture that goes with it, and that it may not need
    warnings: Sequence[str] = ()
    is_row: bool = False  # of a table

    def warned(self, warning: str) -> "Draft":
        return self._replace(warnings=[*self.warnings, warning])

    def remark(self, file: str, cause: object) -> Remark:
        details = {"question": excerpt(one_line(self.text[:200])), "cause": cause}
        return Remark(file, _("“%(question)s”: %(cause)s") % details, self.line)

    def left_out(self, file: str, cause: object) -> Remark:
        details = {"question": excerpt(one_line(self.text[:200])), "cause": cause}
        return Remark(file, _("“%(question)s” is left out: %(cause)s") % details, self.line)


def weighed(
    line: int | None, text: str, answers: Sequence[tuple[str, float]], *, single: bool = True
) -> Draft:
    """Moodle gives each answer a percentage. Partial ones are wrong beside one that earns all."""
    whole = [answer for answer, share in answers if share >= FULL_MARKS]
    partial = [(answer, share) for answer, share in answers if 0 < share < FULL_MARKS]
    draft = Draft(line, text, [answer for answer, _share in answers], whole)
    if whole and (single or partial):
        return draft._replace(shares=partial)
    if len(partial) > 1:
        draft = draft._replace(right=[answer for answer, _share in partial])
    return draft._replace(kind=Kind.SEVERAL)


def among(right: str, wrong: Sequence[str], text: str) -> list[str]:
    """The choices, if the right one is given apart. It is placed, where nothing will shuffle it."""
    wrong = list(filter(None, wrong))
    if refers_to_others(right):
        return [*wrong, right]
    fixed = [place for place, choice in enumerate(wrong) if refers_to_others(choice)]
    place = zlib.crc32(text.encode(errors="replace")) % (fixed[0] + 1) if fixed else 0
    return [*wrong[:place], right, *wrong[place:]]


def truths() -> list[str]:
    return [pgettext("answer", "True"), pgettext("answer", "False")]


def true_or_false(line: int | None, text: str, *, is_true: bool) -> Draft:
    return Draft(line, text, truths(), [truths()[not is_true]])


def short_answer(line: int | None, text: str, answers: Sequence[tuple[str, float]]) -> Draft:
    """In Moodle a `*` stands for anything, and `\\*` is a star."""
    answers = [(answer.strip(), share) for answer, share in answers if answer.strip() != "*"]
    right = [answer for answer, share in answers if share >= FULL_MARKS]
    wrong = [answer for answer, share in answers if share <= 0]
    spelt = [
        re.sub(r"^\*(?=\w)|(?<=\w)\*$", "", each).replace("\\*", "*") for each in right + wrong
    ]
    draft = Draft(line, text, spelt, spelt[: len(right)], kind=Kind.TEXT)
    if any(re.search(r"(?<!\\)\*", answer) for answer in right):
        draft = draft.warned(_("a * in an answer does not stand for any text here. Check its key."))
    return _unless_partial(draft, [share for _answer, share in answers])


def numerical(
    line: int | None, text: str, answers: Sequence[tuple[Decimal, Decimal, float]]
) -> Draft:
    """Each answer is a number, its tolerance and its percentage."""
    right = [(number, abs(margin)) for number, margin, share in answers if share >= FULL_MARKS]
    if not right:
        return Draft(line, text, flaw=_("it has no right answer."))
    number, tolerance = max(right, key=lambda answer: answer[1])
    draft = Draft(line, text, kind=Kind.NUMBER, number=number, tolerance=tolerance)
    if any(abs(other - number) + margin > tolerance for other, margin in right):
        if tolerance:
            cause = _("it has several right numbers, and only %(number)s is kept.")
            draft = draft.warned(cause % {"number": number})
        else:
            spelt = [str(other) for other, _margin in right]
            draft = Draft(line, text, spelt, spelt, kind=Kind.TEXT)
    return _unless_partial(draft, [share for *_answer, share in answers])


def number_in(text: str) -> Decimal:
    """Raises Unusable."""
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        cause = _("the comma in “%(text)s” could mark thousands or decimals. Use a point, or none.")
        raise Unusable(cause % {"text": text})
    if not _NUMBER.fullmatch(text):
        raise Unusable(_("its answer, “%(text)s”, is not a number.") % {"text": excerpt(text)})
    return Decimal(text.replace(",", "."))


def of_another_kind(line: int | None, text: str, kind: str) -> Draft:
    """`kind` is the file's name for a type of question that the bank does not have."""
    if kind == "description":
        return Draft(line, text, flaw=_("it has no answers."))
    cause = _("its type, “%(kind)s”, is not one that can be asked here.")
    return Draft(line, text, flaw=cause % {"kind": excerpt(kind)})


def _unless_partial(draft: Draft, shares: Sequence[float]) -> Draft:
    if any(0 < share < FULL_MARKS for share in shares):
        return draft.warned(_("its typed answers that are only partly right earn nothing here."))
    return draft
