"""Weighs each choice by playing the round out on deals that fit all that the seat has seen."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from take6.bots import beliefs
from take6.bots.playouts import Playouts
from take6.cards import ROW_COUNT
from take6.state import View

# The work is fixed, not timed, so that a seed always gives the same move.
DEALS_TIMES_SEATS = 1600
# Bulls that the others take count too, since the game is won by comparison.
RIVALRY = 0.5


class Forecast(NamedTuple):
    """Mean bulls from here to the end of the round."""

    own: float
    others: float


def best(forecasts: dict[int, Forecast]) -> int:
    return min(forecasts, key=lambda key: forecasts[key].own - RIVALRY * forecasts[key].others)


def weigh_cards(view: View, seed: str) -> dict[int, Forecast]:
    playouts = _imagine(view, len(view.hand), seed)
    places = playouts.pick()
    places[view.seat] = np.arange(len(view.hand))[:, None]
    playouts.play(places)
    return _forecasts(view, view.hand, playouts)


def weigh_rows(view: View, seed: str) -> dict[int, Forecast]:
    playouts = _imagine(view, ROW_COUNT, seed)
    picks = np.empty_like(playouts.taken)
    for play in view.turns[-1].plays:
        picks[play.seat] = play.card
    playouts.place(picks, choice=np.arange(ROW_COUNT, dtype=np.uint16)[:, None])
    return _forecasts(view, range(ROW_COUNT), playouts)


def _imagine(view: View, choices: int, seed: str) -> Playouts:
    chance = np.random.default_rng(int.from_bytes(hashlib.sha256(seed.encode()).digest()))
    hands, styles = beliefs.imagine_deals(view, DEALS_TIMES_SEATS // len(view.totals), chance)
    return Playouts(view.rows, hands, styles, choices, chance)


def _forecasts(view: View, choices: Sequence[int], playouts: Playouts) -> dict[int, Forecast]:
    taken = playouts.finish()
    own = taken[view.seat]
    others = (taken.sum(axis=0) - own) / (len(taken) - 1)
    return {choice: Forecast(float(own[i]), float(others[i])) for i, choice in enumerate(choices)}
