"""What holds at every step of any game."""

import random
from itertools import pairwise

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from take6 import cards, rules
from take6.state import Options, State
from take6.tests.positions import random_game

quick = settings(max_examples=15, derandomize=True, deadline=None, database=None)
options = st.builds(Options, limit=st.integers(1, 40), experts=st.booleans())
games = st.builds(random_game, st.integers(2, 10), options, st.integers(0, 10**6)).map(list)


@quick
@given(games)
def test_no_card_or_bull_is_made_or_lost(game):
    dealt = {}
    for _, _, state in game:
        plays = [play for turn in state.turns for play in turn.plays]
        waiting = tuple(play.card for play in plays if play.row is None)
        taken = sum((play.taken for play in plays), ())
        everything = sorted(sum(state.hands + state.rows, waiting + taken))

        assert everything == dealt.setdefault(state.round, everything)
        assert len(set(everything)) == 10 * len(state.hands) + 4
        assert all(list(row) == sorted(row) and 1 <= len(row) <= 5 for row in state.rows)
        earlier = sum(map(sum, state.sheet[: state.round - 1]))
        assert sum(rules.totals(state)) == earlier + cards.bulls(taken)


@quick
@given(games)
def test_a_move_replayed_on_the_stored_state_gives_the_next(game):
    for (_, _, before), (action, context, after) in pairwise(game):
        stored = msgspec.json.decode(msgspec.json.encode(before), type=State)

        assert rules.apply(stored, action, context).state == after


def with_other_secrets(state, viewer, chance):
    """The same game as far as `viewer` knows: the others hold and have picked anything else."""
    hands, picks = list(state.hands), list(state.picks)
    for seat, hand in enumerate(state.hands):
        if seat != viewer:
            hands[seat] = tuple(chance.sample(range(1, 105), len(hand)))
            picks[seat] = picks[seat] and chance.choice(hands[seat])
    return replace(state, hands=tuple(hands), picks=tuple(picks))


@quick
@given(games)
def test_no_view_depends_on_a_secret(game):
    chance = random.Random(0)
    for _, _, state in game:
        for viewer in (None, chance.randrange(len(state.hands))):
            other = with_other_secrets(state, viewer, chance)

            assert rules.view(other, viewer) == rules.view(state, viewer)
            assert rules.legal(other, viewer) == rules.legal(state, viewer)
