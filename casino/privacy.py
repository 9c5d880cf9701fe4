"""A player's rounds go with their account, and a course's limits with the course."""

from typing import Any

from accounts.models import User
from casino import queries


def export(user: User) -> dict[str, Any]:
    fields = ("at", "game", "round__table", "round__number", "staked", "returned")
    return {"casino_rounds": list(queries.plays(user).values(*fields))}
