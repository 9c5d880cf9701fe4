import argparse

import numpy as np
import pytest

from tables.rules import Context
from take6 import bots, rules, simulation
from take6.bots import beliefs
from take6.bots.playouts import Playouts
from take6.state import Options, Pick, TakeRow
from take6.tests.positions import move, pick, position


def choice(bot, state, seat=0, seed="seed"):
    return bot(rules.view(state, seat), rules.legal(state, seat), seed)


def play(names, seed, turns=10, **options):
    seats = tuple(range(len(names)))
    state = rules.setup(Options(single_round=True, **options), seats, Context(now=0, seed=seed))
    while len(state.turns) < turns or state.phase == "choosing":
        seat = rules.waiting_on(state)[0]
        action = choice(bots.BOTS[names[seat]], state, seat, f"{seed}{seat}{len(state.turns)}")
        state = move(state, seat, action)
    return state


def simulate(*arguments):
    parser = argparse.ArgumentParser()
    simulation.add_arguments(parser)
    return simulation.run(vars(parser.parse_args(arguments)))["bots"]


@pytest.mark.parametrize(
    ("rows", "hand", "card"),
    [
        ("12 | 37 | 43 44 50 55 58 | 61", "3 59 104", 104),  # the fewest bulls
        ("12 | 37 | 43 44 50 55 58 | 61", "20 39 70", 39),  # then the smallest gap
        ("12 | 37 | 43 44 50 55 58 | 61", "14 39 63", 14),  # then the lowest
        ("12 | 37 | 43 44 50 55 58 | 61", "3 4 59", 3),  # a low card costs the cheapest row
        ("11 | 22 | 33 | 34 36 37 38 39", "3 104", 104),  # and has the largest gap
    ],
)
def test_greedy_is_the_fixed_yardstick(rows, hand, card):
    assert choice(bots.greedy, position(rows=rows, hands=f"{hand} | 1 2")) == Pick(card)


@pytest.mark.parametrize("bot", [bots.greedy, bots.random])
def test_simple_bots_take_the_cheapest_row(bot):
    shown = pick(position(rows="11 | 20 | 36 37 | 55", hands="3 | 60"), 3, 60)

    assert choice(bot, shown) == TakeRow(2)


def test_strong_takes_a_dearer_row_to_pass_a_full_one_to_its_rival():
    shown = pick(position(rows="11 22 33 44 55 | 56 57 | 90 | 101", hands="3 | 58"), 3, 58)

    assert choice(bots.greedy, shown) == TakeRow(3)
    assert choice(bots.strong, shown) == TakeRow(1)


@pytest.mark.parametrize("players", [2, 4, 10])
def test_playouts_agree_with_the_rules(players):
    for seed in map(str, range(15)):
        dealt, played = play(["greedy"] * players, seed, turns=0), play(["greedy"] * players, seed)
        hands = np.array(dealt.hands, dtype=np.uint16).T[:, :, None]

        playouts = Playouts(dealt.rows, hands, np.zeros((players, 1)), 1, np.random.default_rng(0))

        assert tuple(playouts.finish()[:, 0]) == rules.totals(played)


def test_strong_tells_greedy_players_from_random_ones():
    views = [
        rules.view(play(["greedy", "greedy", "random"], f"{n}", turns=4), 0) for n in range(30)
    ]

    believed = [beliefs.about_opponents(view) for view in views]

    assert np.mean([each[1].styles[0] for each in believed]) > 0.7
    assert np.mean([each[2].styles[0] for each in believed]) < 0.1


@pytest.mark.parametrize("players", [3, 10])
def test_imagined_deals_hold_each_unseen_card_at_most_once(players):
    state = play(["greedy"] * players, "deal", turns=3, experts=True)
    really_held = sorted(sum(state.hands[1:], ()))

    hands, _ = beliefs.imagine_deals(rules.view(state, 0), 20, np.random.default_rng(0))

    for deal in hands.transpose(2, 1, 0):
        assert tuple(deal[0]) == state.hands[0]
        assert sorted(deal[1:].ravel()) == really_held


def test_four_greedy_bots_take_13_bulls_each():
    results = simulate("--bots", "greedy,greedy,greedy,greedy", "--rounds", "400")

    assert np.mean([bot["mean_bulls"] for bot in results]) == pytest.approx(13.0, abs=0.4)
    assert sum(bot["win_share"] for bot in results) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(("rival", "ratio"), [("greedy", 0.60), ("random", 0.42)])
def test_strong_meets_its_target(rival, ratio):
    strong, *rivals = simulate("--bots", f"strong,{rival},{rival},{rival}", "--rounds", "80")

    assert strong["mean_bulls"] <= ratio * np.mean([bot["mean_bulls"] for bot in rivals])


def test_a_seed_gives_the_same_results_in_the_order_given():
    arguments = ("--bots", "random,strong,greedy", "--rounds", "3", "--seed")

    first = simulate(*arguments, "7")

    assert [bot["name"] for bot in first] == ["random", "strong", "greedy"]
    assert simulate(*arguments, "7") == first != simulate(*arguments, "8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--bots", "greedy,clever"), "no bot is called 'clever'"),
        (("--bots", "greedy"), "name 2 to 10 bots"),
        (("--rounds", "0"), "from 1 to"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        simulate(*arguments)

    assert cause in capsys.readouterr().err
