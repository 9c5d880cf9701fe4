"""A question as Moodle has it, which both of its formats write."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from html import escape
from itertools import groupby
from typing import NamedTuple

from classroom.bank.content import Content, Kind, markup
from classroom.bank.files import drafts, filing
from classroom.bank.files.drafts import FULL_MARKS
from documents.text import one_line

LONGEST_NAME = 60


class Outgoing(NamedTuple):
    content: Content
    topic: str
    picture: bytes = b""  # in WebP


def by_category(questions: Iterable[Outgoing]) -> Iterator[tuple[str, Iterable[Outgoing]]]:
    return groupby(questions, key=lambda question: filing.category_of(question.topic))


def name_of(content: Content) -> str:
    return one_line(markup.plain(content.text))[:LONGEST_NAME].strip() or "?"


def text_of(content: Content, picture_source: str) -> str:
    html = markup.portable(content.text)
    if not content.picture:
        return html
    return f'{html}<p><img src="{picture_source}" alt="{escape(content.picture.description)}"></p>'


def truth_of(content: Content) -> bool | None:
    """None unless it is a question of true or false."""
    if content.kind is Kind.CHOICE and content.options == drafts.truths():
        true, false = content.choices
        if true.right != false.right and not (true.share or false.share):
            return true.right
    return None


def weighted_choices(content: Content) -> list[tuple[str, str]]:
    """Each one's HTML and percentage. Moodle has no opinions, so there any is right."""
    if content.scale:
        points = filing.points_of(content.scale)
        return [(markup.portable(markup.escaped(point)), str(FULL_MARKS)) for point in points]
    right = sum(choice.right for choice in content.choices)
    weighted = []
    for choice in content.choices:
        if content.kind is Kind.SEVERAL:
            share = Decimal(1) / (right if choice.right else right - len(content.choices))
        else:
            share = choice.share or Decimal(choice.right or content.kind is Kind.OPINION)
        percentage = f"{share * FULL_MARKS:.5f}".rstrip("0").rstrip(".")
        weighted.append((markup.portable(choice.text), percentage))
    return weighted


def weighted_typed(content: Content) -> list[tuple[str, str]]:
    """A bare star would stand for any text."""
    sides = ((content.accepted, str(FULL_MARKS)), (content.wrong, "0"))
    return [(text.replace("*", "\\*"), share) for texts, share in sides for text in texts]


def pairs_of(content: Content) -> list[tuple[str, str]]:
    """Moodle shows the matches in a menu, so they have no markup."""
    return [
        (markup.portable(pair.prompt), escape(one_line(markup.plain(pair.match)), quote=False))
        for pair in content.pairs
    ]
