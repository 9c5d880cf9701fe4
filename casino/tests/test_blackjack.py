import pytest

from casino.blackjack import cards, rules, simulation, strategy
from casino.blackjack.state import Bet, Double, Hit, Options, SitOut, Stand
from casino.tests.playing import Room
from tables.rules import HOUSE, Join, Leave, Refused


@pytest.fixture
def dealt(monkeypatch):
    """A room where each player has bet 100. The deck reads: each player | dealer | draws."""

    def deal(top, variant="exact"):
        suits = {rank: iter("SHDC") for rank in cards.RANKS}
        first = [rank + next(suits[rank]) for rank in top.replace("|", " ").split()]
        rest = [card for card in cards.POINTS if card not in first]
        monkeypatch.setattr(cards, "deck", lambda seed: first + rest)
        room = Room(rules, Options(variant), players=top.count("|") - 1)
        for seat in room.state.seats:
            room.act(seat, Bet(100))
        return room

    return deal


def refusal(room, seat, action):
    with pytest.raises(Refused) as refused:
        room.act(seat, action)
    return refused.value.code


@pytest.mark.parametrize(
    ("deck", "variant", "plays", "net"),
    [
        ("K 9 | K 8 | K", "exact", [Stand()], 100),
        ("K 9 | K 8 | 2", "exact", [Stand()], -100),
        ("K 9 | K 9 |", "exact", [Stand()], 0),
        ("K 9 | K 8 | 2", "classic", [Stand()], 100),
        ("6 5 | K 8 | 9 K", "exact", [Double()], 200),
        ("6 5 | K 8 | 2", "exact", [Double()], -200),
        ("K 6 | K 8 | K", "exact", [Hit()], -100),
        ("K 6 | K 8 | 5 K", "exact", [Hit()], 100),
        ("A K | K 8 | K", "exact", [], 100),
        ("A K | K 8 | 3", "exact", [], 0),
        ("A K | K 6 | 5", "classic", [], 150),
        ("A K | A K |", "classic", [], 0),
        ("K 6 | A K | 5", "classic", [Hit()], -100),
        ("K 6 | A K | 5", "exact", [Hit()], 0),
    ],
)
def test_what_a_hand_pays(dealt, deck, variant, plays, net):
    room = dealt(deck, variant)

    room.act(0, *plays)

    assert (room.net[0], room.net[HOUSE], room.state.round) == (net, -net, 2)


def test_going_over_loses_even_if_the_dealer_goes_over_too(dealt):
    room = dealt("K 6 | K 9 | Q 6 | Q J")

    room.act(0, Hit())
    room.act(1, Stand())

    assert room.state.last.outcomes == ("bust", "won")
    assert room.view()["last"]["dealer"]["total"] == 26


def test_players_go_in_turn_and_double_only_on_two_cards(dealt):
    room = dealt("2 3 | K 9 | Q 6 | 4")

    assert refusal(room, 1, Stand()) == "not_your_turn"
    room.act(0, Hit())

    assert room.legal(0) == [Stand(), Hit()]
    assert refusal(room, 0, Double()) == "too_late_to_double"


@pytest.mark.parametrize(
    ("amount", "code"),
    [
        (0, "bet_too_small"),
        (-10, "bet_too_small"),
        (15, "bet_not_in_steps"),
        (10**30, "bet_too_large"),
    ],
)
def test_a_bad_bet_says_why(amount, code):
    assert refusal(Room(rules, Options()), 0, Bet(amount)) == code


def test_whoever_sits_down_after_the_deal_waits_for_the_next_round(dealt):
    room = dealt("K 9 | K 8 | K")
    room.act(1, Join())

    assert refusal(room, 1, Bet(10)) == "bets_closed"
    room.act(0, Stand())
    assert Bet(10) in room.legal(1)


def test_leaving_before_ones_turn_is_over_forfeits_and_leaving_after_is_paid(dealt):
    room = dealt("K K | Q Q | J 9 | 10 8 | J")
    room.act(0, Stand())
    assert [room.view(seat)["leave_warning"] for seat in range(3)] == [0, 100, 100]

    room.act(0, Leave())
    room.act(1, Leave())
    room.act(2, Stand())

    assert [room.net[seat] for seat in range(3)] == [100, -100, 100]


def test_leaving_before_the_deal_forfeits_the_bet():
    room = Room(rules, Options(), players=2)

    room.act(0, Bet(50), Leave())

    assert (room.net[0], room.net[HOUSE], room.state.hands) == (-50, 50, ())


def test_the_clock_stands(dealt):
    room = dealt("K 9 | K 8 | K")

    room.run_out_the_clock()

    assert room.net[0] == 100


def test_the_table_waits_once_for_a_player_who_is_away_and_not_for_one_who_sits_out(dealt):
    room = dealt("K 9 | K 8 | K")
    room.act(1, Join())
    room.act(0, Stand(), Bet(10))
    assert rules.deadline(room.state).at == room.now + rules.BETTING_MS
    room.run_out_the_clock()

    room.act(0, Stand(), Bet(10))
    assert rules.deadline(room.state).at == room.now + rules.AWAY_MS

    room.act(1, SitOut())
    assert room.state.is_dealt


@pytest.mark.parametrize("variant", ["exact", "classic"])
@pytest.mark.parametrize("players", [1, 3])
def test_the_simulation_plays_the_same_game_as_the_table(variant, players):
    room = Room(rules, Options(variant), players)
    actions = {"hit": Hit(), "stand": Stand(), "double": Double()}
    for _ in range(150):
        deck = iter(cards.points(cards.deck(room.state.seed)))
        for seat in range(players):
            room.act(seat, Bet(10))
        while hand := room.state.in_turn:
            upcard = cards.POINTS[room.state.dealer[0]]
            room.act(hand.seat, actions[strategy.choose(cards.points(hand.cards), upcard, variant)])

        gains = [(each.returned - each.staked) / 10 for each in room.state.last.results]
        assert simulation.play_round(deck.__next__, players, variant) == gains


@pytest.mark.parametrize(
    ("hand", "upcard", "play"),
    [([10, 3], 6, "stand"), ([10, 5], 7, "hit"), ([6, 5], 5, "double"), ([1, 7], 9, "hit")],
)
def test_the_good_player_follows_basic_strategy_at_the_classic_table(hand, upcard, play):
    assert strategy.choose(hand, upcard, "classic") == play
