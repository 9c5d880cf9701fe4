"""A refused move leaves nothing, however late the refusal comes."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.ledger.models import Transfer
from accounts.ledger.queries import balance
from refusals import Refused
from tables import actions, audit, engine, services
from tables.dealer import dealing
from tables.game import games
from tables.models import ChatMessage, Move, Seat, Table
from testing.highest.rules import Pick

UNLUCKY = 4


@pytest.fixture
def side_effects(monkeypatch, ana):
    """The game's `record` writes, redraws, plans something for the commit, and may then refuse."""
    done = []

    def record(snapshot, action, context, step):
        ChatMessage.objects.create(table=snapshot.table, author=ana, text=str(action.number))
        services.refresh(snapshot.table.pk)
        transaction.on_commit(lambda: done.append(action.number))
        if action.number == UNLUCKY:
            raise Refused("unlucky", "Not that one.")

    monkeypatch.setattr(games["highest"], "record", record)
    return done


def stored():
    models = (Table, Seat, Move, Transfer, ChatMessage)
    return [list(model.objects.order_by("pk").values()) for model in models]


def picks(table, *choices):
    return [
        actions.read(
            games["highest"], table.pk, user, {"id": str(n), "type": "pick", "number": n}, 0
        )
        for user, n in choices
    ]


def test_a_move_that_record_refuses(transactional_db, open_table, ana, bea, side_effects):
    table = open_table(ana, bea, stake=30)
    before = stored()

    with pytest.raises(Refused, match="unlucky"):
        table.act(ana, "pick", number=UNLUCKY)

    assert (stored(), balance(ana), side_effects) == (before, 100, [])


def test_the_rest_of_its_batch_stands(transactional_db, open_table, ana, bea, side_effects):
    table = open_table(ana, bea, stake=30)

    after, answers = engine.run(table.pk, picks(table, (ana, 5), (bea, UNLUCKY), (bea, 2)))

    assert [answer and answer.code for answer in answers] == [None, "unlucky", None]
    assert (balance(ana), balance(bea), side_effects) == (130, 70, [5, 2])
    assert [message.text for message in ChatMessage.objects.order_by("pk")] == ["5", "2"]
    assert after.table.version == Move.objects.count()
    assert audit.run().problems == []


def test_a_last_move_refused_as_the_game_ends(open_table, ana, bea, monkeypatch):
    def winners(state):
        raise Refused("no_winners", "Nobody may win.")

    table = open_table(ana, bea, stake=30, rounds=1)
    table.act(ana, "pick", number=5)
    monkeypatch.setattr(games["highest"], "winners", winners)
    before = stored()

    with pytest.raises(Refused, match="no_winners"):
        table.act(bea, "pick", number=1)

    assert stored() == before


def test_a_refusal_caught_under_the_tables_lock(open_table, ana, bea, side_effects):
    table = open_table(ana, bea, stake=30)
    before = stored()

    with dealing(table.pk), pytest.raises(Refused), dealing(table.pk) as inner:
        inner.play(Pick(UNLUCKY), inner.context(0))

    assert stored() == before


def test_a_bots_refused_choice_gives_way_to_its_fallback(open_table, ana, side_effects):
    table = open_table(ana)
    table.act(ana, "add_bot")
    started = table.act(ana, "start")
    turn = started.game.rules.turn(started.state, Pick(1))

    after, _ = engine.run(table.pk, [engine.BotMove(1, turn, Pick(UNLUCKY), Pick(1))])

    assert (after.state.picks, after.table.version) == ({1: 1}, started.table.version + 1)
    assert ChatMessage.objects.get().text == "1"
    assert audit.run().problems == []


def test_a_move_that_writes_nothing_of_its_own_needs_no_savepoint(
    transactional_db, open_table, ana, bea
):
    table = open_table(ana, bea)

    with CaptureQueriesContext(connection) as queries:
        table.act(ana, "pick", number=1)

    assert [query for query in queries if "SAVEPOINT" in query["sql"]] == []
