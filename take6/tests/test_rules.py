import pytest

from tables.rules import Context, Refused
from take6 import cards, rules
from take6.state import Options, Pick, TakeRow, TimeUp
from take6.tests.positions import move, pick, position, rows_of

ROWS = "12 | 37 | 43 44 50 55 58 | 61"
HANDS = "3 90 | 14 91 | 60 92 | 62 93"


@pytest.mark.parametrize(
    ("card", "bulls"), [(55, 7), (11, 5), (99, 5), (10, 3), (100, 3), (5, 2), (95, 2), (104, 1)]
)
def test_a_card_carries_its_bulls(card, bulls):
    assert cards.bulls([card]) == bulls


def test_the_deck_holds_171_bulls():
    assert cards.bulls(range(1, 105)) == 171


def test_the_worked_example():
    shown = pick(position(rows=ROWS, hands=HANDS), 3, 14, 60, 62)

    assert rows_of(shown) == ROWS
    assert rules.waiting_on(shown) == [0]
    assert [play.card for play in rules.view(shown, None).turns[-1].plays] == [3, 14, 60, 62]

    after = move(shown, 0, TakeRow(1))

    assert rows_of(after) == "12 14 | 3 | 60 | 61 62"
    assert rules.totals(after) == (1, 0, 17, 0)


def test_a_low_card_may_take_any_row_and_so_save_another_player():
    shown = pick(position(rows=ROWS, hands=HANDS), 3, 14, 60, 62)

    after = move(shown, 0, TakeRow(2))

    assert rows_of(after) == "12 14 | 37 60 | 3 | 61 62"
    assert rules.totals(after) == (17, 0, 0, 0)


def test_cards_are_placed_from_the_lowest_whoever_picked_first():
    game = position(rows="1 2 3 4 | 50 | 60 | 70", hands="7 90 | 6 91")

    after = pick(game, 7, 6)

    assert rows_of(after) == "7 | 50 | 60 | 70"
    assert rules.totals(after) == (5, 0)


def test_a_pick_can_be_changed_until_the_last_player_has_picked():
    game = position(rows=ROWS, hands="13 90 | 14 91")
    picked = move(game, 0, Pick(13))

    assert rules.legal(picked, 0) == []
    assert rules.view(picked, 0).changes == ({"type": "pick", "card": 90, "turn": "1.0.picking"},)
    changed = move(picked, 0, Pick(90))
    after = move(changed, 1, Pick(14))

    assert after.hands[0] == (13,)
    assert rules.turn(game, Pick(13)) == rules.turn(changed, Pick(13))
    assert rules.turn(game, Pick(13)) != rules.turn(after, Pick(13))
    assert rules.deadline(changed) == rules.deadline(game)


@pytest.mark.parametrize(
    ("picks", "seat", "action", "code"),
    [
        ((), 0, Pick(14), "not_in_hand"),
        ((), 0, Pick(-1), "not_in_hand"),
        ((), None, Pick(3), "not_seated"),
        ((), 0, TakeRow(0), "not_choosing"),
        ((3, 14, 60, 62), 1, TakeRow(0), "not_choosing"),
        ((3, 14, 60, 62), 0, TakeRow(4), "no_such_row"),
        ((3, 14, 60, 62), 0, TakeRow(-1), "no_such_row"),
        ((3, 14, 60, 62), 1, Pick(91), "cards_shown"),
    ],
)
def test_refusals(picks, seat, action, code):
    game = pick(position(rows=ROWS, hands=HANDS), *picks)

    with pytest.raises(Refused) as refusal:
        move(game, seat, action)

    assert refusal.value.code == code


def test_the_clock_plays_the_safest_card_for_the_late_only():
    game = move(position(rows=ROWS, hands="13 90 | 60 62"), 0, Pick(90))

    after = move(game, None, TimeUp(), now=game.due)

    assert rows_of(after) == "12 | 37 | 43 44 50 55 58 | 61 62 90"
    assert after.due > game.due + 30_000


def test_the_clock_takes_the_cheapest_row():
    shown = pick(position(rows="11 | 20 | 37 | 55", hands="3 90 | 60 91"), 3, 60)

    assert rows_of(move(shown, None, TimeUp())) == "11 | 20 | 3 | 55 60"


@pytest.mark.parametrize(("before", "is_over"), [(48, False), (49, True)])
def test_the_game_ends_after_a_round_in_which_someone_reaches_the_limit(before, is_over):
    game = position(rows=ROWS, hands="60 | 62", sheet=((before, 20),))

    after = pick(game, 60, 62)

    assert rules.is_over(after) == is_over
    assert after.sheet == ((before, 20), (17, 0))
    assert rules.totals(after) == (before + 17, 20)
    assert [len(hand) for hand in after.hands] == ([0, 0] if is_over else [10, 10])


def test_a_round_is_played_out_past_the_limit():
    game = position(rows=ROWS, hands="60 90 | 62 91", sheet=((65, 0),))

    assert not rules.is_over(pick(game, 60, 62))


def test_a_tie_has_several_winners():
    after = pick(position(rows=ROWS, hands="13 | 60 | 62", single_round=True), 13, 60, 62)

    assert rules.winners(after) == (0, 2)
    assert rules.deadline(after) is None
    assert rules.legal(after, 0) == []


@pytest.mark.parametrize(("players", "experts", "highest"), [(3, True, 34), (10, False, 104)])
def test_deals_that_use_the_whole_deck(players, experts, highest):
    game = rules.setup(Options(experts=experts), tuple(range(players)), Context(now=0, seed="s"))

    assert sorted(sum(game.hands + game.rows, ())) == list(range(1, highest + 1))
