from functools import partial

import pytest
from django.db import DatabaseError, transaction

from accounts.ledger.queries import balance
from refusals import Refused
from tables import actions, audit, engine, history, services
from tables.game import games
from tables.models import Move, Table
from testing.races import at_once


def refusal_of(call, *args, **kwargs):
    with pytest.raises(Refused) as caught:
        call(*args, **kwargs)
    return caught.value.status, caught.value.code


def test_a_stake_moves_with_its_move_and_the_pot_goes_to_the_winner(open_table, ana, bea):
    table = open_table(ana, bea, stake=30)

    table.act(ana, "pick", number=5)
    assert (balance(ana), balance(bea)) == (70, 100)
    table.act(bea, "pick", number=2)

    assert (balance(ana), balance(bea)) == (130, 70)
    assert audit.run().problems == []


def test_a_move_that_cannot_be_paid_for_changes_nothing(open_table, ana, bea):
    table = open_table(ana, bea, stake=101)
    before = table.seen_by(ana)

    assert refusal_of(table.act, ana, "pick", number=5) == (409, "not_enough_credits")

    assert table.seen_by(ana) == before
    assert balance(ana) == 100


def test_the_same_id_twice_acts_once(open_table, ana, bea):
    table = open_table(ana, bea, stake=10)
    pick = {"id": "one", "type": "pick", "number": 5}
    engine.act(table.pk, ana, pick)
    table.act(bea, "pick", number=1)

    engine.act(table.pk, ana, pick)

    assert table.now.state.picks == {}
    assert balance(ana) == 110


def test_a_refused_id_is_refused_again_once_it_would_be_legal(open_table, ana, bea):
    table = open_table(ana, bea, start=False)
    pick = {"id": "early", "type": "pick", "number": 5}
    assert refusal_of(engine.act, table.pk, ana, pick) == (409, "not_started")
    table.act(ana, "start")

    assert refusal_of(engine.act, table.pk, ana, pick) == (409, "not_started")


def test_two_people_may_choose_the_same_id(open_table, ana, bea):
    table = open_table(ana, bea)
    for user, number in ((ana, 1), (bea, 2)):
        engine.act(table.pk, user, {"id": "1", "type": "pick", "number": number})

    assert table.now.state.scores == (0, 1)


def test_a_turn_token_survives_a_race_but_not_its_turn(open_table, ana, bea):
    table = open_table(ana, bea)
    offered = table.seen_by(bea)["legal"][0]
    table.act(ana, "pick", number=5)

    engine.act(table.pk, bea, {**offered, "id": "raced"})

    assert refusal_of(engine.act, table.pk, bea, {**offered, "id": "late"}) == (409, "turn_passed")


@pytest.mark.parametrize(
    "payload",
    [
        [],
        "pick",
        {"type": "pick", "number": 1},
        {"id": "a"},
        {"id": "a", "type": "time_up"},
        {"id": "a", "type": "close"},
        {"id": "a", "type": ["pick"]},
        {"id": "a", "type": "pick", "number": 1, "seat": 1},
        {"id": "a", "type": "pick", "number": 1, "turn": 1},
        {"id": "\ud800", "type": "pick", "number": 1},
        {"id": "a" * 5000, "type": "pick", "number": 1},
        *({"id": "a", "type": "pick", "number": bad} for bad in (1.5, "1", True, 1e30, None)),
    ],
    ids=lambda payload: ascii(payload)[:60],
)
def test_a_malformed_action_is_refused(open_table, ana, bea, payload):
    table = open_table(ana, bea)
    version = table.now.table.version

    assert refusal_of(engine.act, table.pk, ana, payload)[0] == 400
    assert table.now.table.version == version


def test_one_refusal_in_a_batch_spares_the_rest(open_table, ana, bea, make_user):
    broke = make_user("broke")
    table = open_table(ana, broke, bea, stake=10)
    pick = {"id": "a", "type": "pick", "number": 3}
    jobs = [actions.read(games["highest"], table.pk, user, pick, 0) for user in (ana, broke, bea)]

    after, answers = engine.run(table.pk, [*jobs, jobs[0]])

    assert [answer and answer.code for answer in answers] == [
        None,
        "not_enough_credits",
        None,
        None,
    ]
    assert after.state.picks == {0: 3, 2: 3}
    assert audit.run().problems == []


def test_a_view_holds_only_the_seats_own_secret(open_table, ana, bea, make_user):
    table = open_table(ana, bea)
    table.act(ana, "pick", number=4)

    picks = [table.seen_by(user)["view"]["own_pick"] for user in (ana, bea, make_user("eva"))]

    assert picks == [4, None, None]


def test_a_deadline_fires_when_due_and_once(open_table, ana, bea):
    table = open_table(ana, bea)

    rounds = []
    for seconds in (20, 11, 0):
        table.wait(seconds)
        rounds.append(table.now.state.round)

    assert rounds == [1, 2, 2]


def test_the_log_replays_to_any_version_and_cannot_be_changed(open_table, ana, bea):
    table = open_table(ana, bea)
    halfway = table.act(ana, "pick", number=4)
    end = table.act(bea, "pick", number=5)

    replayed = {step.version: step.state for step in history.steps(end.table)}
    assert replayed[halfway.table.version] == halfway.state
    assert replayed[end.table.version] == end.state
    for change in (lambda: Move.objects.update(action="{}"), Move.objects.all().delete):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            change()


def test_the_audit_finds_a_state_that_the_log_does_not_give(open_table, ana, bea):
    table = open_table(ana, bea, stake=10)
    state = table.act(ana, "pick", number=4).table.state
    Table.objects.update(state=state.replace('"stake":10', '"stake":20'))

    found = " ".join(audit.run().problems)

    assert "does not give its saved state" in found
    assert "holds 10, but its open stakes are 20" in found


def test_closing_a_table_returns_its_stakes_once(open_table, ana, bea):
    table = open_table(ana, bea, stake=30)
    table.act(ana, "pick", number=4)

    services.close(table.pk)
    services.close(table.pk)

    assert balance(ana) == 100
    assert refusal_of(table.act, bea, "pick", number=1) == (409, "table_finished")
    assert audit.run().problems == []


def test_of_eight_tables_that_want_the_whole_balance_one_gets_it(
    transactional_db, open_table, ana, bea
):
    tables = [open_table(ana, bea, stake=100) for _ in range(8)]

    outcomes = at_once(*(partial(table.act, ana, "pick", number=1) for table in tables))

    assert outcomes.count("not_enough_credits") == 7
    assert balance(ana) == 0
    assert audit.run().problems == []


def test_a_move_makes_as_many_queries_whatever_the_history(
    transactional_db, open_table, ana, bea, django_assert_num_queries, django_assert_max_num_queries
):
    table = open_table(ana, bea, rounds=100)
    with django_assert_max_num_queries(10) as first:
        table.act(ana, "pick", number=1)
    for _ in range(30):
        table.act(bea, "pick", number=2)
        table.act(ana, "pick", number=1)

    with django_assert_num_queries(len(first)):
        table.act(bea, "pick", number=2)
