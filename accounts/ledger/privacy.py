from typing import Any

from accounts.ledger import grants, queries
from accounts.models import User


def export(user: User) -> dict[str, Any]:
    fields = ("at", "amount", "balance_after", "transfer__reason", "transfer__note")
    return {
        "credits": queries.balance(user),
        "statement": list(queries.statement(user).values(*fields)),
    }


def erase(user: User) -> None:
    """The wallet's legs stay, under its number, so that the ledger still balances."""
    grants.take_back(user)
