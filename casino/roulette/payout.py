"""What comes back to each player, at fixed odds or from the pot."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from casino.roulette import wheel
from casino.roulette.state import State
from casino.roulette.wheel import Pocket, Spot
from casino.stakes import Result

Stakes = Mapping[Spot, int]


def at_odds(stakes: Stakes, pocket: Pocket) -> int:
    winning = (spot for spot in stakes if pocket in wheel.COVERS[spot])
    return sum(stakes[spot] * (wheel.pays(spot) + 1) for spot in winning)


def from_pot(everyone: Sequence[Stakes], carried: int, pocket: Pocket) -> list[int]:
    pot = carried + sum(sum(stakes.values()) for stakes in everyone)
    winning = [stakes.get(wheel.colour(pocket), 0) for stakes in everyone]
    return [pot * stake // sum(winning) if stake else 0 for stake in winning]


def results(state: State, pocket: Pocket) -> tuple[Result, ...]:
    """Trying every pocket also gives what each player could expect, exactly."""
    players = [player for player in state.players if player.placed]
    everyone = [player.stakes for player in players]
    by_pocket = [
        from_pot(everyone, state.carried, each)
        if state.variant == "pot"
        else [at_odds(stakes, each) for stakes in everyone]
        for each in wheel.POCKETS
    ]
    found = []
    for player, returns in zip(players, zip(*by_pocket, strict=True), strict=True):
        mean = fmean(returns)
        variance = fmean((each - mean) ** 2 for each in returns)
        found.append(
            Result(player.seat, player.staked, returns[pocket], mean - player.staked, variance)
        )
    return tuple(found)
