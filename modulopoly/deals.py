"""Freezes an edition into a game, and keeps closed topics out of games already dealt."""

from random import SystemRandom
from typing import Any, NamedTuple

import msgspec

from accounts.courses.models import Course
from accounts.courses.queries import sections_among
from modulopoly import cards
from modulopoly import edition as data
from modulopoly.models import Deal, Edition
from modulopoly.rules.actions import Withdraw
from refusals import Refused, gettext_noop
from tables.dealer import dealing
from tables.models import Status, Table

# More than most games draw, and few enough that a move costs the same with any edition.
DECK_SIZE = 60


class Hidden(NamedTuple):
    """The places in a game's deck of the cards whose topic is closed now."""

    from_players: tuple[int, ...] = ()
    from_watchers: tuple[int, ...] = ()


def no_open_questions() -> Refused:
    why = gettext_noop(
        "This edition has no questions to play with yet. A teacher must add some, or open "
        "the topics that they belong to."
    )
    return Refused("no_questions", why)


def deal(table: Table, edition: Edition) -> tuple[data.Question, ...]:
    players = set(table.seats.exclude(user=None).values_list("user", flat=True))
    sections = sections_among(edition.course, players)
    rows = cards.rows_of(edition, sections=sections)
    ids = list(rows.values_list("pk", flat=True))
    drawn = SystemRandom().sample(ids, min(DECK_SIZE, len(ids)))
    deck = cards.make(edition.course, rows.filter(pk__in=drawn), sections)
    if not deck:
        raise no_open_questions()
    sources = [card.source for card in deck]
    Deal.objects.create(
        table=table,
        course=edition.course,
        sources=msgspec.to_builtins(sources),
        sections=sections,
        unwatchable=cards.closed_among(edition.course, sources) if sections else [],
    )
    return tuple(card.face for card in deck)


def sources_of(dealt: Deal) -> list[cards.Source]:
    return msgspec.convert(dealt.sources, list[cards.Source])


def hidden_at(table: Table) -> Hidden:
    """A finished game is never rewritten, so what it must hide is worked out when it is read."""
    dealt = Deal.objects.filter(table=table).select_related("course").first()
    if dealt is None:
        return Hidden()
    if table.status == Status.FINISHED and dealt.course:
        return _closed_now(dealt.course, dealt)
    return _stored(dealt)


def freeze(course: Course) -> None:
    """Before the course is deleted: what is closed now stays hidden in its games' replays."""
    for dealt in Deal.objects.filter(course=course, table__status=Status.FINISHED):
        _store_closed(course, dealt)


def follow_gate(*, course_id: int, **_signal: Any) -> None:
    """Takes closed questions out of the course's games in play, and puts opened ones back."""
    course = Course.objects.filter(pk=course_id).first()
    if course is None:
        return
    for dealt in Deal.objects.filter(course=course).exclude(table__status=Status.FINISHED):
        if _closed_now(course, dealt) != _stored(dealt):
            _withhold(course, dealt)


def _withhold(course: Course, dealt: Deal) -> None:
    with dealing(dealt.table_id) as dealer:
        # Read again under the table's lock, so that the last of two changes is the one that stays.
        _store_closed(course, dealt)
        dealer.reread()
        if len(dealt.withheld) == len(dealt.sources):
            dealer.close()
        elif dealer.snapshot.in_play:
            dealer.play(Withdraw(tuple(dealt.withheld)), dealer.context())


def _closed_now(course: Course, dealt: Deal) -> Hidden:
    sources = sources_of(dealt)
    from_players = tuple(cards.closed_among(course, sources, dealt.sections))
    if not dealt.sections:
        return Hidden(from_players, from_players)
    return Hidden(from_players, tuple(cards.closed_among(course, sources)))


def _stored(dealt: Deal) -> Hidden:
    return Hidden(tuple(dealt.withheld), tuple(sorted({*dealt.withheld, *dealt.unwatchable})))


def _store_closed(course: Course, dealt: Deal) -> None:
    dealt.withheld, dealt.unwatchable = map(list, _closed_now(course, dealt))
    dealt.save(update_fields=["withheld", "unwatchable"])
