"""Both games on the engine and the ledger."""

import json

import pytest
from django.core.management import call_command

from accounts.ledger import services as ledger
from accounts.ledger.queries import balance
from casino.blackjack import cards, edges
from casino.models import Play, Round, Standing
from casino.roulette import wheel
from casino.tests.sitting import act, legal_types, play_blackjack, refused, seen_by, sit
from tables import audit, services
from tables.models import Table


@pytest.fixture(autouse=True)
def _audited(db, monkeypatch):
    """Takes `monkeypatch` so that a stacked deck is still in place for the replay."""
    yield
    assert audit.run().problems == []


@pytest.fixture
def nineteen_beats_the_dealer(monkeypatch):
    monkeypatch.setattr(cards, "deck", lambda seed: ["KS", "9S", "KH", "8H", "QD"])


@pytest.fixture
def red_wins(monkeypatch):
    monkeypatch.setattr(wheel, "spin", lambda seed: 1)


@pytest.mark.parametrize("game", ["blackjack", "roulette"])
def test_a_bad_bet_is_refused_with_a_reason_and_moves_nothing(client, ana, game):
    table = sit(game, ana)
    client.force_login(ana)
    before = seen_by(table, ana)

    for amount in (0, -10, 1.5, "10", True, 1e30, 10**30, None, [10], 1010):
        bet = {**before["legal"][0], "id": repr(amount), "amount": amount}
        reply = client.post(f"/api/v1/tables/{table.pk}/actions/", bet, "application/json")

        assert reply.status_code in (400, 409), amount
        assert reply.json()["detail"]
    assert reply.json()["code"] == "not_enough_credits"
    assert (seen_by(table, ana), balance(ana)) == (before, 1000)


@pytest.mark.parametrize("game", ["blackjack", "roulette"])
def test_a_table_takes_ten_thousand_and_no_more(make_user, nineteen_beats_the_dealer, game):
    rich = make_user("rich", credits=50_000)
    table, where = sit(game, rich), {"on": "red"} if game == "roulette" else {}

    assert refused(table, rich, "bet", amount=10_010, **where) == "bet_too_large"
    act(table, rich, "bet", amount=10_000, **where)

    assert balance(rich) == 40_000
    assert "bet" not in legal_types(table, rich)


@pytest.mark.parametrize(
    ("game", "variant"),
    [("blackjack", "exact"), ("blackjack", "classic"), ("roulette", "odds"), ("roulette", "pot")],
)
def test_a_program_that_picks_the_first_legal_action_plays_whole_rounds(
    client, ana, run_out_the_clock, game, variant
):
    client.force_login(ana)
    asked = {"game": game, "options": {"variant": variant}}
    seen = client.post("/api/v1/tables/", asked, "application/json").json()
    table = Table.objects.get(pk=seen["id"])

    for number in range(9):
        if seen["legal"]:
            action = {**seen["legal"][0], "id": str(number)}
            url = f"/api/v1/tables/{table.pk}/actions/"
            seen = client.post(url, action, "application/json").json()
        else:
            run_out_the_clock(table)
            seen = seen_by(table, ana)

    standing = Standing.objects.get(user=ana)
    assert standing.rounds >= 3
    assert balance(ana) == 1000 + standing.net - seen["view"]["leave_warning"]


def test_only_what_a_player_can_pay_for_is_offered(make_user, nineteen_beats_the_dealer):
    poor = make_user("poor", credits=13)
    blackjack = sit("blackjack", poor)
    act(blackjack, poor, "bet", amount=10)

    assert legal_types(blackjack, poor) == ["stand", "hit"]
    assert refused(blackjack, poor, "double") == "not_enough_credits"
    roulette = sit("roulette", poor)
    assert seen_by(roulette, poor)["legal"][0]["amount"] == 3
    act(roulette, poor, "bet", amount=3, on="red")
    assert legal_types(roulette, poor) == ["done", "undo", "clear"]


def test_a_hit_sent_twice_from_two_tabs_takes_one_card(ana, monkeypatch):
    monkeypatch.setattr(cards, "deck", lambda seed: ["2S", "3S", "KH", "8H", "2D", "3D"])
    table = sit("blackjack", ana)
    act(table, ana, "bet", amount=10)
    turn = seen_by(table, ana)["legal"][1]["turn"]

    act(table, ana, "hit", turn=turn)

    assert refused(table, ana, "hit", turn=turn) == "turn_passed"


def test_a_player_who_vanishes_is_paid_and_then_the_table_closes(
    ana, run_out_the_clock, nineteen_beats_the_dealer
):
    table = sit("blackjack", ana)
    act(table, ana, "bet", amount=100)

    for _ in range(4):
        run_out_the_clock(table)

    assert (seen_by(table, ana)["status"], balance(ana)) == ("finished", 1100)


def test_the_last_to_leave_during_a_spin_is_paid(ana, run_out_the_clock, red_wins):
    table = sit("roulette", ana)
    act(table, ana, "bet", amount=100, on="red")
    act(table, ana, "done")
    act(table, ana, "leave")

    run_out_the_clock(table)

    assert (seen_by(table, ana)["status"], balance(ana)) == ("finished", 1100)
    assert Play.objects.get().round.drawn == {"pocket": 1}


@pytest.mark.parametrize("game", ["blackjack", "roulette"])
def test_a_forfeit_counts_in_the_players_results(ana, nineteen_beats_the_dealer, game):
    table = sit(game, ana)
    act(table, ana, "bet", amount=50, **({"on": 7} if game == "roulette" else {}))

    act(table, ana, "leave")

    assert (balance(ana), Standing.objects.get().net, Play.objects.get().round) == (950, -50, None)


def test_closing_a_table_settles_what_was_dealt_and_returns_what_was_not(
    ana, nineteen_beats_the_dealer
):
    blackjack, roulette = sit("blackjack", ana), sit("roulette", ana)
    act(blackjack, ana, "bet", amount=100)
    act(roulette, ana, "bet", amount=30, on="red")

    services.close(blackjack.pk)
    services.close(roulette.pk)

    assert (balance(ana), Round.objects.count()) == (1100, 1)


def test_a_pot_left_when_the_room_closes_goes_to_the_house(ana, run_out_the_clock, red_wins):
    table = sit("roulette", ana, variant="pot")
    act(table, ana, "bet", amount=40, on="black")
    run_out_the_clock(table)
    run_out_the_clock(table)
    assert ledger.table_account(table.pk).balance == 40

    act(table, ana, "leave")

    assert ledger.table_account(table.pk).balance == 0
    assert [leg.amount for leg in ledger.house().legs.all()] == [40]


def test_each_round_adds_what_the_odds_predicted(ana):
    table = sit("blackjack", ana)

    play_blackjack(table, ana, 100)
    play_blackjack(table, ana, 50)

    assert Standing.objects.get().expected == pytest.approx(-150 * edges.odds("exact", 1).edge)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "seats"), [("exact", 1), ("exact", 3), ("classic", 1)])
def test_a_short_simulation_agrees_with_the_stated_edge(capsys, variant, seats):
    options = f"--table {variant} --seats {seats} --hands 60000 --seed other"
    call_command("simulate", "blackjack", *options.split())

    [measured] = json.loads(capsys.readouterr().out)["tables"]

    stated = edges.odds(variant, seats)
    assert measured["edge"] == pytest.approx(stated.edge, abs=3 * measured["standard_error"])
    assert measured["variance"] == pytest.approx(stated.variance, rel=0.03)
