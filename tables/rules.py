"""What a game's rules are made of. No Django, no clock, no I/O."""

import re
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct, convert

from refusals import Refused, gettext_noop

__all__ = ["Refused", "gettext_noop"]

State = TypeVar("State")
Constants = TypeVar("Constants", bound=Struct)

Seat = int
Milliseconds = int  # since the epoch, by the server's clock
HOUSE: Seat = -1


def _type_name(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Action(Struct, frozen=True, tag=_type_name, tag_field="type", forbid_unknown_fields=True):
    """An intention. `class TakeRow(Action, frozen=True)` travels as `{"type": "take_row"}`."""


class Join(Action, frozen=True):
    pass


class Leave(Action, frozen=True):
    pass


class Absence(Action, frozen=True):
    """No server has run for so long. Rules that list it among their inner actions stop or put
    off their clocks.
    """

    ms: int


class Context(Struct, frozen=True, omit_defaults=True):
    """All that reaches the rules from outside. The move's log keeps it."""

    now: Milliseconds
    # A new secret for each move. Keep it in the state, or draw with `tables.chance.Chance`.
    seed: str = ""
    # None for the clock, and for a host who has no seat.
    seat: Seat | None = None
    by_host: bool = False
    # When the sender acted: the message's arrival, less the connection's least delay.
    sent: float = 0.0
    # Only at set-up: the points and clocks that `Game.constants` gave.
    constants: Any = None
    # In a crowd's race: when the sender's screen was sent its start. 0 if that is not known.
    shown: float = 0

    def frozen(self, kind: type[Constants]) -> Constants:
        """For `setup` to keep in the state. What an older log lacks takes `kind`'s default."""
        return convert(self.constants or {}, kind, str_keys=True)


class Payment(Struct, frozen=True):
    """Credits from the table's own account to a seat or the HOUSE; negative for the other way."""

    seat: Seat
    amount: int
    reason: str  # a value of accounts.ledger.models.Reason


class Step(Struct, Generic[State], frozen=True):
    state: State
    payments: tuple[Payment, ...] = ()


class Deadline(Struct, frozen=True):
    """At `at` the engine applies `action`, with no seat. That must move the deadline on."""

    at: Milliseconds
    action: Action


class Rules(Protocol):
    """The functions of a game's `rules` module.

    An audience is whoever gets one view: a seat's number, or None for those who watch, unless
    the game's `audience` says otherwise.
    """

    def setup(self, options: Any, seats: tuple[Seat, ...], context: Context, /) -> Any: ...

    def apply(self, state: Any, action: Any, context: Context, /) -> Step[Any]:
        """The next state. Raises Refused."""

    def legal(self, state: Any, audience: Any, /) -> Sequence[Action]:
        """Actions that can be sent as they stand, with the one that moves the game on first."""

    def view(self, state: Any, audience: Any, /) -> Any:
        """What the audience may see, the same in every language."""

    def turn(self, state: Any, action: Any, /) -> str:
        """Names the turn that such an action belongs to. Others' moves in that turn keep it."""

    def deadline(self, state: Any, /) -> Deadline | None: ...

    def waiting_on(self, state: Any, /) -> Sequence[Seat]:
        """The seats that must act. Bots among them are woken; people, if late, miss the clock."""

    def is_over(self, state: Any, /) -> bool: ...
