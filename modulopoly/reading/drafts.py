"""The checks that make a file's question fit for a card."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from classroom.bank.content import Kind
from classroom.bank.content.shuffling import refers_to_others
from classroom.bank.files import texts
from classroom.bank.files.drafts import Draft, Unusable
from documents.text import one_line, tidy
from modulopoly.edition import (
    LONGEST_CHOICE,
    LONGEST_QUESTION,
    MOST_CHOICES,
    MOST_SPELLINGS,
    Question,
)


def checked(draft: Draft) -> Question:
    """Raises Unusable."""
    text, choices = tidy(draft.text), _distinct(draft.choices)
    right, also = _distinct(draft.right), _distinct(draft.also)
    if flaw := draft.flaw or _beyond_a_card(draft):
        raise Unusable(flaw)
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
    in_order = not draft.shuffle or any(map(refers_to_others, choices))
    topic = one_line(draft.topic)
    return Question(text, choices, right[0], also, topic, draft.from_term, in_order)


def _beyond_a_card(draft: Draft) -> str:
    if draft.kind not in (Kind.CHOICE, Kind.SEVERAL):
        return {
            Kind.TEXT: _("it is a short answer, with no wrong answers to choose from."),
            Kind.NUMBER: _("it is numerical, with no wrong answers to choose from."),
            Kind.MATCHING: _("it asks to match pairs, and a card has one right answer."),
            Kind.ORDERING: _("it asks to put things in order, and a card has one right answer."),
            Kind.OPINION: _("it is an opinion question, with no right answer."),
            Kind.OPEN: _("it is an essay, with no answer to check."),
        }[draft.kind]
    if draft.pictures or any(map(texts.shows_media, [draft.text, *draft.choices])):
        return _("it needs a picture, a sound or a video, and a card has only text.")
    alike = {texts.html_of(each) for each in draft.choices if each in draft.right}
    if len(alike) > len(draft.right):
        return _("only its formatting tells the right answer from a wrong one.")
    return ""


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, texts))))
