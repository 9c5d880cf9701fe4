"""A roulette table, and what can be done at one."""

from typing import Literal

from msgspec import Struct

from casino.roulette.wheel import Pocket, Spot
from casino.stakes import Result
from tables.rules import Action, Milliseconds, Seat

Variant = Literal["odds", "pot"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    variant: Variant = "odds"


class Constants(Struct, frozen=True):
    """Frozen at set-up. The defaults are for tables that stored none, so they never change."""

    betting_ms: int = 60_000
    spin_ms: int = 5_000


class Bet(Action, frozen=True):
    amount: int
    on: str | int


class Undo(Action, frozen=True):
    """Takes back the player's latest bet, or their latest repeat."""


class Clear(Action, frozen=True):
    pass


class Repeat(Action, frozen=True):
    """Places again what the player had on the last spin that they played."""


class Done(Action, frozen=True):
    pass


class AtAPot(Action, frozen=True):
    """A bet at a pot table, with what its player may still take from the others today."""

    bet: Bet | Repeat
    may_gain: int


class Stake(Struct, frozen=True, array_like=True):
    on: Spot
    amount: int


class Player(Struct, frozen=True):
    seat: Seat
    # One entry for each bet or repeat, in order, so that each can be undone.
    placed: tuple[tuple[Stake, ...], ...] = ()
    previous: tuple[Stake, ...] = ()
    done: bool = False
    # Left once bets had closed, and is still to be paid.
    gone: bool = False
    may_gain: int | None = None  # from a pot, in this round

    @property
    def stakes(self) -> dict[Spot, int]:
        summed: dict[Spot, int] = {}
        for placing in self.placed:
            for stake in placing:
                summed[stake.on] = summed.get(stake.on, 0) + stake.amount
        return summed

    @property
    def staked(self) -> int:
        return sum(self.stakes.values())


class Finished(Struct, frozen=True):
    """A settled round, all of which is public."""

    number: int
    seed: str
    pocket: Pocket
    results: tuple[Result, ...]

    @property
    def drawn(self) -> dict[str, object]:
        return {"pocket": self.pocket}


class State(Struct, frozen=True):
    variant: Variant
    round: int
    seed: str
    players: tuple[Player, ...] = ()
    clock: Milliseconds | None = None
    pocket: Pocket | None = None  # set when bets close
    carried: int = 0  # in the pot, and nobody's stake
    history: tuple[Pocket, ...] = ()  # newest first
    last: Finished | None = None
    constants: Constants = Constants()

    @property
    def is_spinning(self) -> bool:
        return self.pocket is not None

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(player.seat for player in self.players if not player.gone)

    def player_at(self, seat: Seat | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def forfeit(self, seat: Seat | None) -> int:
        """What the seat would lose by leaving now."""
        player = self.player_at(seat)
        return player.staked if player and not self.is_spinning else 0
