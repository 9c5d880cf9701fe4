"""The engine's own actions, and the reading of any action that a client sends."""

import hashlib
import secrets
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

import msgspec

from accounts.models import User
from live.rates import Rate
from refusals import Malformed, TooMany, gettext_noop
from tables.game import Game, Seating
from tables.rules import Action, Join, Leave

LARGEST_ACTION = 4096

_sent = Rate(per_second=60, burst=300)


class AddBot(Action, frozen=True):
    bot: str = ""


class AddGuest(Action, frozen=True):
    name: Annotated[str, msgspec.Meta(max_length=40)]


class RemoveSeat(Action, frozen=True):
    seat: int


class Start(Action, frozen=True):
    pass


class Cover(Action, frozen=True):
    """Logged when a bot takes over from a person."""


class Close(Action, frozen=True):
    """Logged when a table is closed before its rules end it."""


SEATING_ACTIONS = (Join, Leave, AddBot, AddGuest, RemoveSeat, Start)


@dataclass(frozen=True)
class Request:
    user: User
    receipt_key: str
    action: Action
    turn: str | None
    sent: float
    shown: float = 0


@cache
def _decoder(game: Game) -> msgspec.json.Decoder[Any]:
    """Kept, since `msgspec.convert` would study all of a game's actions again for each one."""
    own = SEATING_ACTIONS if game.policies.keeps_seats else ()
    return msgspec.json.Decoder(reduce(or_, dict.fromkeys([*own, *game.actions])))


@cache
def loggable(game: Game) -> Any:
    seating = (Join, Leave) if game.seating is Seating.DROP_IN else ()
    return reduce(or_, dict.fromkeys([*seating, *game.actions, *game.inner_actions]))


def with_id(action: dict[str, Any]) -> dict[str, Any]:
    """For an action that the server takes on somebody's behalf."""
    return {**action, "id": secrets.token_hex(8)}


def read(game: Game, table_id: int, user: User, payload: Any, sent: float) -> Request:
    if not _sent.allows(user.pk):
        raise TooMany("too_fast", gettext_noop("Too many actions at once. Wait a moment."))
    if not isinstance(payload, dict) or not _fits(payload):
        why = gettext_noop("An action is a JSON object of at most %(size)s bytes.")
        raise Malformed("bad_action", why, size=LARGEST_ACTION)
    fields = dict(payload)
    action_id, turn = fields.pop("id", None), fields.pop("turn", None)
    if not isinstance(action_id, str) or not action_id:
        raise Malformed("no_id", gettext_noop("An action needs an id: any text, unique to it."))
    try:
        turn = msgspec.convert(turn, str | None)
        action = _decoder(game).decode(msgspec.json.encode({"type": None, **fields}))
    except msgspec.ValidationError as error:
        if str(error).startswith("Expected `int`, got `float`"):
            raise Malformed("bad_action", gettext_noop("Use a whole number.")) from None
        why = gettext_noop("That action cannot be read: %(cause)s.")
        raise Malformed("bad_action", why, cause=str(error)[:200]) from None
    key = hashlib.sha256(f"{table_id}:{user.pk}:{action_id}".encode()).hexdigest()[:32]
    return Request(user, key, action, turn, sent)


def _fits(payload: dict[str, Any]) -> bool:
    try:
        return len(msgspec.json.encode(payload)) <= LARGEST_ACTION
    except (UnicodeError, RecursionError, TypeError):
        return False
