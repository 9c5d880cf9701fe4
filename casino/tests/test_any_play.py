"""What holds at every table, whatever is done at it. `Room` checks the credits at each move."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.blackjack import rules as blackjack
from casino.blackjack import state as blackjack_state
from casino.chance import fingerprint
from casino.roulette import rules as roulette
from casino.roulette import state as roulette_state
from casino.roulette import wheel
from casino.tests.playing import TABLE, Room
from tables.rules import HOUSE, Join, Leave, Refused

TABLES = [
    (blackjack, blackjack_state.Options("exact")),
    (blackjack, blackjack_state.Options("classic")),
    (roulette, roulette_state.Options("odds")),
    (roulette, roulette_state.Options("pot")),
]
moves = st.tuples(
    st.sampled_from(["legal"] * 6 + ["stale", "join", "leave", "clock"]),
    st.integers(0, 2),
    st.integers(0, 20),
)


def assert_keeps_its_secrets(room):
    for audience in (None, *room.state.seats):
        view = room.view(audience)
        assert room.state.seed not in msgspec.json.encode(view).decode()
        if view["phase"] == "playing":
            shown = msgspec.json.encode({**view, "last": None}).decode()
            on_table = {card for hand in room.state.hands for card in hand.cards}
            assert set(re.findall(r'"(\w\d?[SHDC])"', shown)) == {*on_table, room.state.dealer[0]}
        elif view["phase"] == "betting":
            assert view.get("pocket") is None


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "options"), TABLES)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(secret=st.text("abc", max_size=8), script=st.lists(moves, min_size=30, max_size=80))
def test_no_credit_is_lost_no_secret_shown_and_every_hash_is_honoured(
    rules, options, secret, script
):
    room, numbers, once_legal, promised = Room(rules, options, 2, secret), count(2), [Leave()], {}
    for kind, who, which in script:
        promised[room.state.round] = room.view()["hash"]
        seats = room.state.seats
        seat = seats[who % len(seats)] if seats else None
        if seat is None or (kind == "join" and len(seats) < 3):
            room.act(next(numbers), Join())
        elif kind == "leave":
            room.act(seat, Leave())
        elif kind == "stale":
            with suppress(Refused):
                room.act(seat, once_legal[-which % len(once_legal)])
        elif kind == "legal" and (legal := room.legal(seat)):
            once_legal += legal
            room.act(seat, legal[-which % len(legal)])
        else:
            room.run_out_the_clock()
        assert_keeps_its_secrets(room)
        assert (
            msgspec.json.decode(msgspec.json.encode(room.state), type=type(room.state))
            == room.state
        )
        if last := room.state.last:
            assert fingerprint(last.seed) == promised[last.number]

    for seat in room.state.seats:
        room.act(seat, Leave())
    if rules.deadline(room.state):
        room.run_out_the_clock()
    assert rules.deadline(room.state) is None
    assert set(rules.held(room.state)) <= {HOUSE}
    assert room.net[TABLE] == 0 or options.variant == "pot"


def test_the_wheel_favours_no_pocket():
    landed = Counter(wheel.spin(f"seed {n}") for n in range(3700))

    chi_squared = sum((landed[pocket] - 100) ** 2 / 100 for pocket in range(37))

    assert chi_squared < 68  # which a fair wheel passes 999 times in 1,000
