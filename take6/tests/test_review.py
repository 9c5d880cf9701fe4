import pytest

from tables.rules import Context
from take6 import rules
from take6.cards import bulls
from take6.review import costliest_pick
from take6.state import Options, Pick, TakeRow, TimeUp
from take6.tests.positions import position, random_game, read

ROWS = "12 | 37 | 43 44 50 55 58 | 80"
ANA, BEA = Context(now=1, seat=0, sent=1), Context(now=1, seat=1, sent=1)
BOT_FOR_ANA, CLOCK = Context(now=1, seat=0), Context(now=1)


def game(hands, *moves):
    log = [(None, CLOCK, position(rows=ROWS, hands=hands, single_round=True))]
    for context, action in moves:
        log.append((action, context, rules.apply(log[-1][2], action, context).state))
    return log


def test_the_review_finds_the_blunder_and_a_better_card():
    log = game("13 59 | 60 81", (ANA, Pick(59)), (BEA, Pick(81)), (CLOCK, TimeUp()))

    review = costliest_pick(log, 0)

    assert (review.round, review.turn, review.rows) == (1, 1, read(ROWS))
    assert (review.card, review.bulls) == (59, 17)
    assert (review.strong_card, review.strong_bulls) == (13, 0)
    assert review.hand[1].bulls >= 17 > review.hand[0].bulls
    assert costliest_pick(log, 1) is None


def test_a_chosen_row_counts_against_the_pick_that_forced_it():
    log = game("3 81 | 13 14", (ANA, Pick(3)), (BEA, Pick(13)), (ANA, TakeRow(2)))

    review = costliest_pick(log, 0)

    assert (review.card, review.bulls, review.rows) == (3, 17, read(ROWS))


def test_the_forced_last_card_is_not_blamed():
    picks = (ANA, Pick(13)), (BEA, Pick(14)), (ANA, Pick(59)), (BEA, Pick(81))

    assert costliest_pick(game("13 59 | 14 81", *picks), 0) is None


@pytest.mark.parametrize("for_ana", [(CLOCK, TimeUp()), (BOT_FOR_ANA, Pick(59))])
def test_a_pick_made_for_the_player_is_not_blamed(for_ana):
    log = game("59 60 | 13 14", (BEA, Pick(13)), for_ana)

    assert rules.totals(log[-1][2]) == (17, 0)
    assert costliest_pick(log, 0) is None


def test_the_review_looks_at_every_round():
    log = list(random_game(4, Options(), seed=3))
    chosen = {(state.round, action.card) for action, _, state in log if isinstance(action, Pick)}
    costs = {
        (state.round, number, play.seat): bulls(play.taken)
        for _, _, state in log
        for number, turn in enumerate(state.turns[:9], 1)
        for play in turn.plays
        if (state.round, play.card) in chosen
    }

    reviews = [costliest_pick(log, seat) for seat in range(4)]

    assert len({review.round for review in reviews}) > 1
    for seat, review in enumerate(reviews):
        highest = max(cost for key, cost in costs.items() if key[2] == seat)
        assert review.bulls == highest == costs[review.round, review.turn, seat]
