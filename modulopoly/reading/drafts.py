"""What every format's reader gives, and the checks that make a question fit for a card."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from documents.markup import plain_text
from documents.text import one_line, tidy
from modulopoly.edition import (
    LONGEST_CHOICE,
    LONGEST_QUESTION,
    MOST_CHOICES,
    MOST_SPELLINGS,
    Question,
)

FULL_MARKS = 100


class Unusable(Exception):
    """Its message says why a question cannot go on a card."""


class Draft(NamedTuple):
    line: int | None
    text: str
    choices: Sequence[str] = ()
    right: Sequence[str] = ()
    flaw: str = ""  # set when the reader already knows that it cannot be used
    also: Sequence[str] = ()
    topic: str = ""
    from_term: bool = False


def weighed(line: int | None, text: str, answers: Sequence[tuple[str, float]]) -> Draft:
    """Moodle gives each answer a percentage. Partial ones are wrong beside one that earns all."""
    whole = [answer for answer, share in answers if share >= FULL_MARKS]
    partial = [answer for answer, share in answers if share > 0]
    right = whole or (partial if len(partial) > 1 else [])
    return Draft(line, text, [answer for answer, _share in answers], right)


def true_or_false(line: int | None, text: str, *, is_true: bool) -> Draft:
    choices = [pgettext("answer", "True"), pgettext("answer", "False")]
    return Draft(line, text, choices, [choices[not is_true]])


def of_another_kind(line: int | None, text: str, kind: str) -> Draft:
    """`kind` is Moodle's name for the type of question."""
    flaws = {
        "essay": _("it is an essay, with no answer to check."),
        "description": _("it has no answers."),
        "shortanswer": _("it is a short answer, with no wrong answers to choose from."),
        "numerical": _("it is numerical, with no wrong answers to choose from."),
        "matching": _("it asks to match pairs, and a card has one right answer."),
        "picture": _("it needs a picture, a sound or a video, and a card has only text."),
    }
    return Draft(line, text, flaw=flaws.get(kind) or _("it is not a multiple-choice question."))


def has_media(html: str) -> bool:
    return any(f"<{tag} " in html.lower() for tag in ("img", "audio", "video", "iframe"))


def in_words(text: str, *, is_html: bool) -> str:
    return plain_text(text) if is_html else text


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, texts))))


def checked(draft: Draft) -> Question:
    """Raises Unusable."""
    text, choices = tidy(draft.text), _distinct(draft.choices)
    right, also = _distinct(draft.right), _distinct(draft.also)
    if draft.flaw:
        raise Unusable(draft.flaw)
    if not text:
        raise Unusable(_("it has answers but no question."))
    if len(right) > 1:
        raise Unusable(_("it has more than one right answer."))
    if not right or right[0] not in choices:
        raise Unusable(_("it has no right answer."))
    if len(choices) < 2:
        raise Unusable(_("it has no wrong answers to choose from."))
    for answers, limit in ((choices, MOST_CHOICES), (also, MOST_SPELLINGS)):
        if len(answers) > limit:
            raise Unusable(_("it has more than %(limit)s answers.") % {"limit": limit})
    if len(text) > LONGEST_QUESTION:
        raise Unusable(_("it is longer than %(limit)s characters.") % {"limit": LONGEST_QUESTION})
    if max(map(len, choices + also)) > LONGEST_CHOICE:
        cause = _("one of its answers is longer than %(limit)s characters.")
        raise Unusable(cause % {"limit": LONGEST_CHOICE})
    return Question(text, choices, right[0], also, one_line(draft.topic), draft.from_term)
