import pytest

from refusals import Refused
from tables import audit, frames, snapshots
from tables.rules import Context
from tables.snapshots import Viewer
from take6.bots import BOTS
from take6.league import queries, rules, services, statistics
from testing.lived_in import send
from testing.tables import bots_move, play_out, wait


def as_named(seat, view, legal):
    """Each team plays as the bot that begins its name."""
    return BOTS[seat.name.split("-")[0]](view, legal, f"{seat.name}/{view.hand}")


def test_the_margin_is_of_the_differences_so_that_luck_cancels():
    luck = [0, 30] * 8
    own = [each + 2 for each in luck]

    assert statistics.difference(own, luck) == (2, 0)
    assert statistics.estimate(own) == (17, pytest.approx(7.59, abs=0.01))
    assert statistics.estimate(own[:4]).margin is None


def test_nobody_sees_the_houses_cards_before_everybody_has_picked():
    state = rules.setup(rules.Options(), (0, 1), Context(0, "seed"))
    assert rules.view(state, 0) == rules.view(state, 1)

    state = rules.apply(state, rules.legal(state, 0)[0], Context(0, seat=0)).state
    assert (rules.view(state, 0).turns, rules.legal(state, 0), rules.view(state, None)) == (
        (),
        [],
        {},
    )

    state = rules.apply(state, rules.legal(state, 1)[-1], Context(0, seat=1)).state
    house = [{p.card for p in rules.view(state, n).turns[0].plays if p.seat} for n in (0, 1)]
    assert house[0] == house[1]


@pytest.mark.slow
def test_six_teams_rank_strong_over_greedy_over_random(season):
    kinds = ("strong", "greedy", "random")
    year = season(*(f"{kind}-{copy}" for copy in "ab" for kind in reversed(kinds)))
    services.play(league=year.open(16))

    while table_id := year.table():
        play_out(table_id, as_named)

    lines = queries.standings(year.league)
    teams = [line for line in lines if line.place]
    assert [line.competitor.name.split("-")[0] for line in teams] == [
        k for k in kinds for _ in "ab"
    ]
    assert [line.competitor.name for line in lines if not line.place] == list(kinds)
    assert [(line.place, line.against_greedy) for line in teams[2:4]] == [(3, (0, 0))] * 2
    assert year.course.activities.get().is_closed
    assert audit.run().problems == []


def test_a_bot_that_is_away_gets_random_moves_which_are_counted(season, monkeypatch):
    year = season("greedy-here", "greedy-away")
    services.play(league=year.open(2))
    first, here = year.table(), year.teams[0].bot
    while not snapshots.load(first).seats[1].covered:
        bots_move(first)
        for move in frames.as_dict(snapshots.load(first), Viewer(here.pk))["legal"][:1]:
            send(first, here, move)
        wait(monkeypatch, first, 5)

    play_out(first, as_named)
    second = year.table()
    assert snapshots.load(second).seats[1].covered
    send(second, year.teams[1].bot, {"type": "join"})
    play_out(second, as_named)

    one, two = year.league.deals.all()
    assert (one.missed[0], one.missed[1] >= 9, two.missed) == (0, True, [0] * 5)


def test_with_every_program_away_it_pauses_and_can_carry_on(season, monkeypatch):
    year = season("greedy-away")
    services.play(league=year.open(5))
    table_id = year.table()
    while snapshots.load(table_id).in_play:
        bots_move(table_id) or wait(monkeypatch, table_id, 5)

    year.league.refresh_from_db()
    assert (year.league.is_running, year.table()) == (False, None)
    services.play(league=year.league)
    services.play(league=year.league)
    assert year.league.deals.count() == 2


def test_a_deal_is_shown_to_nobody_until_all_have_finished_it(season, client):
    year = season("greedy-a", "random-b")
    services.play(league=year.open(3))
    page = f"{year.league.get_absolute_url()}deals/1/"

    for user in (year.teacher, year.students[0]):
        client.force_login(user)
        hidden = (page, f"/api/v1{page}", f"/api/v1/tables/{year.table()}/")
        assert [client.get(each).status_code for each in hidden] == [404] * 3
    play_out(year.table(), as_named)

    assert client.get(page).text.count("<figure") == 10
    assert [len(each["turns"]) for each in client.get(f"/api/v1{page}").json()] == [10] * 5


def test_ending_it_drops_the_deal_in_play(season):
    year = season("greedy-a")
    services.play(league=year.open(3))
    play_out(year.table(), as_named)

    services.end(league=year.league)

    assert (year.league.deals.count(), year.course.activities.get().is_closed) == (1, True)
    with pytest.raises(Refused, match="not_open"):
        services.play(league=year.league)
