from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.pairing import pair
from tournaments.scoring import Played, halves_won, standings


def test_3_10_10_and_25_bulls_give_1_a_half_a_half_and_0():
    places = [1, 2, 2, 4]

    assert [halves_won(place, places) / 6 for place in places] == [1, 0.5, 0.5, 0]


def test_equal_totals_are_split_by_the_opponents_mean_points():
    ana, bea, eva, leo = range(4)
    duels = [(ana, bea), (eva, leo), (ana, eva), (leo, bea), (bea, eva)]
    games = [
        Played(entrant, table, halves, 1)
        for table, duel in enumerate(duels)
        for entrant, halves in zip(duel, (2, 0), strict=True)
    ]

    lines = [(each.entrant, each.place, each.points, each.opposition) for each in standings(games)]

    third = Fraction(4, 3)
    assert lines == [(ana, 1, 2, 1), (bea, 2, 1, third), (eva, 2, 1, third), (leo, 4, 1, 1)]


def test_thirds_add_up_exactly():
    games = [Played(0, table, 2, 3) for table in range(3)] + [Played(1, 9, 2, 1)]

    assert [each.place for each in standings(games)] == [1, 1]


@given(st.integers(2, 60), st.integers(2, 10), st.integers(0, 99))
def test_everybody_sits_once_at_tables_that_differ_by_at_most_one(players, size, seed):
    chance = Random(seed)
    points = {player: chance.randrange(4) for player in range(players)}
    met = defaultdict(set)
    for one, other in combinations(points, 2):
        if chance.random() < 0.02:
            met[one].add(other), met[other].add(one)

    tables = pair(points, met, size, chance)

    sizes = [len(table) for table in tables]
    assert sorted(player for table in tables for player in table) == list(points)
    assert max(sizes) - min(sizes) <= 1
    assert max(sizes) <= size


def test_players_meet_others_with_like_points():
    tables = pair({n: n // 4 for n in range(12)}, defaultdict(set), 4, Random(1))

    assert [sorted(table) for table in tables] == [[8, 9, 10, 11], [4, 5, 6, 7], [0, 1, 2, 3]]


def repeats_in(tables, met):
    return sum(other in met[one] for table in tables for one, other in combinations(table, 2))


def seatings(players, size):
    if not players:
        yield []
        return
    for others in combinations(players[1:], size - 1):
        rest = [each for each in players[1:] if each not in others]
        yield from ([(players[0], *others), *more] for more in seatings(rest, size))


def rounds(players, size, count, seed):
    """Each round's tables, with the points and meetings from before it."""
    chance, points, met = Random(seed), dict.fromkeys(range(players), 0), defaultdict(set)
    for _ in range(count):
        tables = pair(points, met, size, chance)
        yield tables, points, met
        for table in tables:
            for beaten, player in enumerate(table):
                points[player] += beaten / (len(table) - 1)
                met[player] |= set(table) - {player}


@pytest.mark.parametrize(("players", "size"), [(8, 2), (8, 4), (9, 3)])
def test_there_are_no_more_repeats_than_there_must_be(players, size):
    every = list(seatings(list(range(players)), size))
    for seed in range(5):
        for tables, _points, met in rounds(players, size, 5, seed):
            assert repeats_in(tables, met) == min(repeats_in(each, met) for each in every)


def test_a_class_of_70_plays_four_rounds_with_no_repeat_and_stays_among_its_like():
    for tables, points, met in rounds(70, 5, 4, seed=1):
        spreads = [max(map(points.get, t)) - min(map(points.get, t)) for t in tables]
        assert repeats_in(tables, met) == 0
        assert sum(spreads) / len(spreads) <= 0.5
