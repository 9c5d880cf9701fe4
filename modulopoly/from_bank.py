"""The questions of a course's bank that a card can ask."""

import re

from django.db.models import QuerySet

from accounts.courses.models import Course
from classroom.bank import queries
from classroom.bank.content import Kind
from classroom.bank.content.markup import plain
from classroom.bank.files.drafts import Draft, Unusable
from classroom.bank.models import Question
from modulopoly import edition as data
from modulopoly.reading import drafts

# A card has plain text, where a block of code loses its shape and `\frac` is not drawn.
_NEEDS_DRAWING = re.compile(r"```|~~~|\$[^$]*?\\[a-zA-Z][^$]*+\$")


def candidates(course: Course) -> QuerySet[Question]:
    """Those that `card_of` need look at."""
    kinds = (Kind.CHOICE, Kind.SEVERAL)
    return queries.questions_of(course).filter(kind__in=kinds, picture_key="")


def card_of(question: Question) -> data.Question | None:
    content = question.content
    if content.picture or any(map(_NEEDS_DRAWING.search, [content.text, *content.options])):
        return None
    draft = Draft(
        None,
        question.text,
        [plain(choice.text) for choice in content.choices],
        [plain(choice.text) for choice in content.choices if choice.right],
        topic=question.topic.name,
        kind=content.kind,
        shuffle=content.shuffle,
    )
    try:
        card = drafts.checked(draft)
    except Unusable:
        return None
    # Choices that differ only in their emphasis would be one.
    return card if len(card.choices) == len(content.choices) else None
