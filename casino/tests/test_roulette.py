import pytest

from casino.roulette import payout, rules, wheel
from casino.roulette.state import Bet, Clear, Done, Options, Repeat, Undo
from casino.tests.playing import Room
from casino.tests.test_blackjack import refusal
from tables.rules import HOUSE, Join, Leave

RED = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]


@pytest.fixture
def spin(monkeypatch):
    def land_on(room, pocket):
        monkeypatch.setattr(wheel, "spin", lambda seed: pocket)
        room.run_out_the_clock()
        room.run_out_the_clock()

    return land_on


def winning_bets(pocket):
    if pocket == 0:
        return {"0": 35}
    return {
        str(pocket): 35,
        "red" if pocket in RED else "black": 1,
        "odd" if pocket % 2 else "even": 1,
        "low" if pocket <= 18 else "high": 1,
        f"dozen{(pocket + 11) // 12}": 2,
        f"column{pocket % 3 or 3}": 2,
    }


@pytest.mark.parametrize("pocket", range(37))
def test_each_pocket_against_every_bet(spin, pocket):
    assert len(wheel.ODDS_SPOTS) == 37 + 12
    for spot in wheel.ODDS_SPOTS:
        room = Room(rules, Options())
        room.act(0, Bet(10, spot))

        spin(room, pocket)

        assert room.net[0] == 10 * winning_bets(pocket).get(spot, -1), spot


def test_the_edge_is_one_in_37_on_every_bet():
    for spot in wheel.ODDS_SPOTS:
        room = Room(rules, Options())
        room.act(0, Bet(37, spot))

        assert payout.prospects(room.state)[0].expected == pytest.approx(-1)


@pytest.mark.parametrize("spot", ["1-2", "1,2,3", "split", "37", -1, "07", "", "green", "dozen4"])
def test_there_are_no_other_bets(spot):
    assert refusal(Room(rules, Options()), 0, Bet(10, spot)) == "no_such_bet"


def test_a_bet_is_refused_once_the_minute_is_up_even_before_the_clock_moves():
    room = Room(rules, Options())
    room.now += 59_999
    room.act(0, Bet(10, 17))
    room.now += 1

    assert refusal(room, 0, Bet(10, "red")) == "bets_closed"
    assert refusal(room, 0, Clear()) == "bets_closed"


def test_the_wheel_spins_early_when_everyone_is_done_and_a_newcomer_waits():
    room = Room(rules, Options(), players=2)
    room.act(0, Bet(10, "red"), Done())
    assert room.view()["pocket"] is None

    room.act(1, Done())
    room.act(2, Join())

    assert room.view()["pocket"] == wheel.spin(room.state.seed)
    assert refusal(room, 2, Bet(10, "red")) == "bets_closed"
    room.run_out_the_clock()
    assert room.legal(2)[0] == Bet(10, "red")


def test_undo_clear_and_repeat(spin):
    room = Room(rules, Options())
    room.act(0, Bet(10, "red"), Bet(5, 7), Bet(5, "7"), Bet(50, "odd"), Undo())
    assert room.net[0] == -20
    spin(room, 0)

    room.act(0, Bet(1, "low"), Repeat())
    assert room.view()["players"][0]["bets"] == {"low": 1, "red": 10, "7": 10}
    room.act(0, Undo())
    assert room.view()["players"][0]["bets"] == {"low": 1}
    room.act(0, Repeat(), Clear())

    assert room.net[0] == -20
    assert refusal(room, 0, Undo()) == "nothing_to_undo"


def test_a_round_takes_only_so_many_bets():
    room = Room(rules, Options())
    room.act(0, *[Bet(1, "red")] * rules.MOST_BETS)

    assert refusal(room, 0, Bet(1, "red")) == "too_many_bets"
    assert room.legal(0) == [Done(), Undo(), Clear()]


def test_leaving_forfeits_until_bets_close(monkeypatch):
    monkeypatch.setattr(wheel, "spin", lambda seed: 1)
    room = Room(rules, Options(), players=2)
    room.act(0, Bet(10, "red"), Done())
    room.act(1, Bet(20, "red"))
    assert room.view(0)["leave_warning"] == 10

    room.act(0, Leave())
    room.now += rules.BETTING_MS
    room.act(1, Leave())
    room.run_out_the_clock()

    assert (room.net[0], room.net[1]) == (-10, 20)
    assert rules.deadline(room.state) is None


def test_the_table_shows_who_backs_each_colour_and_the_last_numbers(spin):
    room = Room(rules, Options(), players=3)
    room.act(0, Bet(10, "red"), Bet(10, "red"), Bet(1, 0))
    room.act(1, Bet(10, "red"), Bet(10, 2))

    assert room.view()["backers"] == {
        "red": {"players": 2, "share": 2 / 3},
        "black": {"players": 0, "share": 0},
        "green": {"players": 1, "share": 1 / 3},
    }
    spin(room, 4)
    spin(room, 9)
    assert room.view()["history"] == (9, 4)


def test_the_winners_share_the_pot_and_the_rest_carries_over(spin):
    room = Room(rules, Options("pot"), players=3)
    room.act(0, Bet(10, "red"))
    room.act(1, Bet(20, "red"))
    room.act(2, Bet(70, "black"))

    spin(room, 1)

    assert [room.net[seat] for seat in range(3)] == [33 - 10, 66 - 20, -70]
    assert rules.held(room.state) == {HOUSE: 1}


def test_a_pot_that_nobody_won_and_a_forfeit_go_to_the_next_winner(spin):
    room = Room(rules, Options("pot"), players=2)
    room.act(0, Bet(30, "red"))
    spin(room, 0)
    room.act(0, Bet(5, "black"), Leave())
    room.act(1, Bet(1, "green"))

    assert refusal(room, 1, Bet(1, "even")) == "no_such_bet"
    spin(room, 0)
    assert (room.net[1], room.net[HOUSE]) == (35, 0)
