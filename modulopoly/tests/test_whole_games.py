from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modulopoly import bots, rules, simulation, standard
from modulopoly.edition import Amounts, Kind
from modulopoly.rules.state import Phase, Setup, State

POLICIES = {
    "first": lambda view, legal, seed: legal[0],
    "random": lambda view, legal, seed: Random(seed).choice(legal),
    "bot": bots.classmate,
}
STANDARD = standard.edition("en")
SETUP = Setup("", "en", STANDARD.board, STANDARD.chance, STANDARD.questions)


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(2, 6), st.sampled_from(sorted(POLICIES)), st.text(max_size=4))
def test_any_game_ends_with_everything_accounted_for_and_no_answer_given_away(seats, policy, seed):
    for state in simulation.states(SETUP, seats, POLICIES[policy], seed, most=20_000):
        assert simulation.is_accounted_for(state)
        if state.asking:
            views = {seat: rules.view(state, seat) for seat in (*range(seats), None)}
            knowing = [seat for seat, view in views.items() if view.question.answer or view.verdict]
            assert knowing == ([state.asking.reader] if state.phase is Phase.JUDGE else [])

    assert rules.is_over(state)
    assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state


def test_the_count_notices_a_lost_point_or_module():
    state = next(simulation.states(SETUP, 2, POLICIES["first"], "", most=1))

    assert not simulation.is_accounted_for(msgspec.structs.replace(state, bank=state.bank - 50))
    assert not simulation.is_accounted_for(msgspec.structs.replace(state, stock=(9, 9, 9, 8)))


def test_the_place_of_a_choice_says_nothing_of_the_answer():
    places = Counter(
        view.question.choices.index(STANDARD.questions[state.asking.question].answer)
        for seed in "abc"
        for state in simulation.states(SETUP, 4, POLICIES["first"], seed, most=1500)
        if state.phase is Phase.CHOOSE and (view := rules.view(state, 0))
    )

    assert all(0.18 < places[place] / places.total() < 0.32 for place in range(4))


@pytest.mark.slow
def test_four_players_take_about_the_70_turns_of_the_rule_book_and_longer_with_a_dear_exam():
    dear = msgspec.structs.replace(STANDARD.board, amounts=Amounts(exam=5000))

    usual = simulation.estimate(STANDARD.board, STANDARD.chance)[1]

    assert (usual.players, 55 < usual.turns < 85) == (4, True)
    assert simulation.estimate(dear, STANDARD.chance)[1].turns > 2 * usual.turns


@pytest.mark.parametrize("language", standard.LANGUAGES)
def test_the_standard_edition_fills_the_box(language):
    edition = standard.edition(language)
    modules = {module.name for side in edition.board.sides for module in side.modules}

    assert (len(edition.chance), len(edition.questions), len(modules)) == (30, 50, 16)
    assert {effect.kind for card in edition.chance for effect in card.effects} == set(Kind)
    assert {card.optional for card in edition.chance} == {True, False}
    assert {card.topic for card in edition.questions} == modules
    assert all(len(set(card.choices)) == 4 for card in edition.questions)
