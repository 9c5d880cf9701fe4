"""A copy of a course has its editions. None of them is shown to the whole site."""

from typing import Annotated, Literal

import msgspec
from django.db.models import Q
from msgspec import Meta

from accounts.courses.models import Course
from classroom.bank.models import Question as BankQuestion
from classroom.copies.parts import Arrival, Value
from classroom.terms.models import Term, Topic
from live import bulk
from modulopoly import edition as data
from modulopoly.models import Audience, Edition, Question
from modulopoly.services import MOST_EDITIONS

Answer = Annotated[str, Meta(max_length=data.LONGEST_CHOICE)]


class Card(Value, frozen=True):
    """A row of `Question`."""

    term: int | None = None
    banked: int | None = None
    topic: int | None = None
    text: Annotated[str, Meta(max_length=data.LONGEST_QUESTION)] = ""
    choices: Annotated[list[Answer], Meta(max_length=data.MOST_CHOICES)] = []
    answer: Answer = ""
    also: Annotated[list[Answer], Meta(max_length=data.MOST_SPELLINGS)] = []
    in_order: bool = False

    def __post_init__(self) -> None:
        is_written = self.text and len(set(self.choices)) > 1 and self.answer in self.choices
        if not is_written and self.term is None and self.banked is None:
            raise ValueError("a card needs a question, and its answer among its choices")


class PackedEdition(Value, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=data.LONGEST_TITLE)]
    language: Literal["en", "es", "fr"]
    board: data.Board
    chance: data.ChanceDeck
    cards: Annotated[tuple[Card, ...], Meta(max_length=data.MOST_QUESTIONS)]
    is_draft: bool = False
    downloadable: bool = False


class Packed(Value, frozen=True):
    editions: Annotated[tuple[PackedEdition, ...], Meta(max_length=MOST_EDITIONS)] = ()


def pack(course: Course) -> Packed:
    return Packed(tuple(map(_packed, course.editions.order_by("pk"))))


def _packed(edition: Edition) -> PackedEdition:
    rows = edition.questions.filter(Q(term=None) | Q(term__removed=False)).order_by("pk")
    return PackedEdition(
        edition.name,
        edition.language,  # type: ignore[arg-type]
        edition.board,
        edition.chance,
        tuple(Card(**row) for row in rows.values(*Card.__struct_fields__)),
        edition.audience == Audience.TEACHERS,
        edition.downloadable,
    )


def unpack(packed: Packed, into: Arrival) -> None:
    for each in packed.editions:
        edition = into.course.editions.create(
            name=each.name,
            language=each.language,
            audience=Audience.TEACHERS if each.is_draft else Audience.COURSE,
            downloadable=each.downloadable,
            board_data=msgspec.to_builtins(each.board),
            chance_data=msgspec.to_builtins(each.chance),
        )
        bulk.insert([_row(card, edition, into) for card in each.cards])


def _row(card: Card, edition: Edition, into: Arrival) -> Question:
    links = {
        "term": into.find_if_any(Term, card.term),
        "banked": into.find_if_any(BankQuestion, card.banked),
        "topic": into.find_if_any(Topic, card.topic),
    }
    return Question(edition=edition, **msgspec.structs.asdict(card) | links)
