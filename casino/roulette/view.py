"""What a roulette table shows. The pocket appears once bets close, and the seed after the spin."""

from typing import Any

from casino.chance import fingerprint
from casino.roulette import wheel
from casino.roulette.state import Finished, State
from casino.roulette.wheel import Colour
from casino.stakes import LARGEST_STAKE
from tables.rules import Seat

KINDS = {"half": "red", "third": "dozen1", "number": "0"}


def view(state: State, seat: Seat | None) -> dict[str, Any]:
    is_pot = state.variant == "pot"
    return {
        "variant": state.variant,
        "round": state.round,
        "hash": fingerprint(state.seed),
        "phase": "spinning" if state.is_spinning else "betting",
        "pocket": state.pocket,
        "players": [
            {"seat": each.seat, "bets": each.stakes, "staked": each.staked, "done": each.done}
            for each in state.players
        ],
        "backers": {colour: _backers(state, colour) for colour in wheel.COLOURS},
        "pot": state.carried + sum(each.staked for each in state.players) if is_pot else None,
        "carried": state.carried,
        "history": state.history,
        "red": sorted(wheel.RED),
        "pays": {kind: wheel.pays(spot) for kind, spot in KINDS.items()},
        "edge": 0 if is_pot else wheel.EDGE,
        "largest_bet": LARGEST_STAKE,
        "leave_warning": state.forfeit(seat),
        "last": state.last and _finished(state.last),
    }


def _backers(state: State, colour: Colour) -> dict[str, float]:
    spots = {"green", "0"} if colour == "green" else {colour}
    count = sum(not spots.isdisjoint(player.stakes) for player in state.players)
    return {"players": count, "share": count / len(state.players) if count else 0}


def _finished(last: Finished) -> dict[str, Any]:
    return {
        "round": last.number,
        "hash": fingerprint(last.seed),
        "seed": last.seed,
        "pocket": last.pocket,
        "colour": wheel.colour(last.pocket),
        "results": [
            {"seat": each.seat, "staked": each.staked, "net": each.returned - each.staked}
            for each in last.results
        ],
    }
