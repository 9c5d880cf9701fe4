"""Freezes an edition into a game, and keeps closed topics out of games already dealt."""

from random import SystemRandom
from typing import Any

import msgspec

from accounts.courses.models import Course
from modulopoly import cards
from modulopoly import edition as data
from modulopoly.models import Deal, Edition
from modulopoly.rules.actions import Withdraw
from refusals import Refused, gettext_noop
from tables.dealer import dealing
from tables.models import Status, Table

# More than most games draw, and few enough that a move costs the same with any edition.
DECK_SIZE = 60


def no_open_questions() -> Refused:
    why = gettext_noop(
        "This edition has no questions to play with yet. A teacher must add some, or open "
        "the topics that they belong to."
    )
    return Refused("no_questions", why)


def deal(table: Table, edition: Edition) -> tuple[data.Question, ...]:
    rows = cards.rows_of(edition)
    ids = list(rows.values_list("pk", flat=True))
    drawn = SystemRandom().sample(ids, min(DECK_SIZE, len(ids)))
    deck = cards.make(edition.course, rows.filter(pk__in=drawn))
    if not deck:
        raise no_open_questions()
    sources = msgspec.to_builtins([card.source for card in deck])
    Deal.objects.create(table=table, course=edition.course, sources=sources)
    return tuple(card.face for card in deck)


def sources_of(dealt: Deal) -> list[cards.Source]:
    return msgspec.convert(dealt.sources, list[cards.Source])


def withheld_at(table: Table) -> tuple[int, ...]:
    """A finished game is never rewritten, so what it must hide is worked out when it is read."""
    dealt = Deal.objects.filter(table=table).select_related("course").first()
    if dealt is None:
        return ()
    if table.status == Status.FINISHED and dealt.course:
        return tuple(cards.closed_among(dealt.course, sources_of(dealt)))
    return tuple(dealt.withheld)


def freeze(course: Course) -> None:
    """Before the course is deleted: what is closed now stays hidden in its games' replays."""
    for dealt in Deal.objects.filter(course=course, table__status=Status.FINISHED):
        dealt.withheld = cards.closed_among(course, sources_of(dealt))
        dealt.save(update_fields=["withheld"])


def follow_gate(*, course_id: int, **_signal: Any) -> None:
    """Takes closed questions out of the course's games in play, and puts opened ones back."""
    course = Course.objects.filter(pk=course_id).first()
    if course is None:
        return
    for dealt in Deal.objects.filter(course=course).exclude(table__status=Status.FINISHED):
        if cards.closed_among(course, sources_of(dealt)) != dealt.withheld:
            _withhold(course, dealt)


def _withhold(course: Course, dealt: Deal) -> None:
    with dealing(dealt.table_id) as dealer:
        # Read again under the table's lock, so that the last of two changes is the one that stays.
        dealt.withheld = cards.closed_among(course, sources_of(dealt))
        dealt.save(update_fields=["withheld"])
        dealer.reread()
        if len(dealt.withheld) == len(dealt.sources):
            dealer.close()
        elif dealer.snapshot.in_play:
            dealer.play(Withdraw(tuple(dealt.withheld)), dealer.context())
