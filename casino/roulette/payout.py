"""What comes back to each player, at fixed odds or from the pot."""

from collections.abc import Mapping, Sequence
from statistics import fmean, pvariance

from casino.roulette import wheel
from casino.roulette.state import Player, State
from casino.roulette.wheel import Pocket, Spot
from casino.stakes import Prospect, Result
from tables.rules import Seat

Stakes = Mapping[Spot, int]


def at_odds(stakes: Stakes, pocket: Pocket) -> int:
    winning = (spot for spot in stakes if pocket in wheel.COVERS[spot])
    return sum(stakes[spot] * (wheel.pays(spot) + 1) for spot in winning)


def from_pot(everyone: Sequence[Stakes], carried: int, pocket: Pocket) -> list[int]:
    pot = carried + sum(sum(stakes.values()) for stakes in everyone)
    winning = [stakes.get(wheel.colour(pocket), 0) for stakes in everyone]
    return [pot * stake // sum(winning) if stake else 0 for stake in winning]


def _within_caps(players: Sequence[Player], returns: Sequence[int]) -> list[int]:
    """What a winner may not take goes back to those who lost it, in proportion."""
    capped = [
        returned if player.may_gain is None else min(returned, player.staked + player.may_gain)
        for player, returned in zip(players, returns, strict=True)
    ]
    losses = [max(0, player.staked - got) for player, got in zip(players, capped, strict=True)]
    back = min(sum(returns) - sum(capped), sum(losses))
    return [
        got + (back * loss // sum(losses) if loss else 0)
        for got, loss in zip(capped, losses, strict=True)
    ]


def results(state: State, pocket: Pocket) -> tuple[Result, ...]:
    players = [player for player in state.players if player.placed]
    everyone = [player.stakes for player in players]
    if state.variant == "pot":
        returns = _within_caps(players, from_pot(everyone, state.carried, pocket))
    else:
        returns = [at_odds(stakes, pocket) for stakes in everyone]
    return tuple(
        Result(player.seat, player.staked, returned)
        for player, returned in zip(players, returns, strict=True)
    )


def prospects(state: State) -> dict[Seat, Prospect]:
    """Exact, by trying every pocket."""
    found = {}
    for own in zip(*(results(state, pocket) for pocket in wheel.POCKETS), strict=True):
        gains = [result.returned - result.staked for result in own]
        found[own[0].seat] = Prospect(fmean(gains), pvariance(gains))
    return found
