from take6.cards import bulls
from take6.review import costliest_pick
from take6.state import Options, Pick, TakeRow
from take6.tests.positions import move, pick, position, random_game, read

ROWS = "12 | 37 | 43 44 50 55 58 | 80"


def test_the_review_finds_the_blunder_and_a_better_card():
    start = position(rows=ROWS, hands="13 59 | 60 81", single_round=True)
    blundered = pick(start, 59, 81)
    states = [start, move(start, 0, Pick(59)), blundered, pick(blundered, 13, 60)]

    review = costliest_pick(states, 0)

    assert (review.round, review.turn, review.rows) == (1, 1, read(ROWS))
    assert (review.card, review.bulls) == (59, 17)
    assert (review.strong_card, review.strong_bulls) == (13, 0)
    assert review.hand[1].bulls >= 17 > review.hand[0].bulls
    assert costliest_pick(states, 1) is None


def test_a_chosen_row_counts_against_the_pick_that_forced_it():
    start = position(rows=ROWS, hands="3 81 | 13 14")
    shown = pick(start, 3, 13)

    review = costliest_pick([start, shown, move(shown, 0, TakeRow(2))], 0)

    assert (review.card, review.bulls, review.rows) == (3, 17, read(ROWS))


def test_the_forced_last_card_is_not_blamed():
    start = position(rows=ROWS, hands="13 59 | 14 81")
    second = pick(start, 13, 14)

    assert costliest_pick([start, second, pick(second, 59, 81)], 0) is None


def test_the_review_looks_at_every_round():
    states = [state for _, _, state in random_game(4, Options(), seed=3)]
    costs = {
        (state.round, number, play.seat): bulls(play.taken)
        for state in states
        for number, turn in enumerate(state.turns[:9], 1)
        for play in turn.plays
    }

    reviews = [costliest_pick(states, seat) for seat in range(4)]

    assert len({review.round for review in reviews}) > 1
    for seat, review in enumerate(reviews):
        highest = max(cost for key, cost in costs.items() if key[2] == seat)
        assert review.bulls == highest == costs[review.round, review.turn, seat]
