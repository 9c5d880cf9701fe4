"""Every change to a balance goes through `post`."""

from collections.abc import Mapping

from django.db import transaction

from accounts.ledger import queries
from accounts.ledger.models import Account, Leg, Reason, Transfer
from accounts.models import User
from live import hub, statements
from refusals import Refused, gettext_noop

LARGEST_AMOUNT = 10**12

_named = statements.prepared(lambda names: Account.objects.filter(name__in=names))
_locked = statements.prepared(
    lambda ids: Account.objects.select_for_update().filter(pk__in=ids).order_by("pk")
)


class NotEnoughCredits(Refused):
    def __init__(self, *, balance: int, needed: int) -> None:
        message = gettext_noop(
            "Not enough credits: that takes %(needed)s and you have %(balance)s."
        )
        super().__init__("not_enough_credits", message, balance=balance, needed=needed)


def wallet(user: User | int) -> Account:
    user_id = user if isinstance(user, int) else user.pk
    return _account(f"user:{user_id}", user_id=user_id, balance=0)


def table_account(table_id: int) -> Account:
    return _account(f"table:{table_id}", balance=0)


def mint() -> Account:
    return _account("mint")


def house() -> Account:
    return _account("house")


def shop() -> Account:
    return _account("shop")


def _account(name: str, **defaults: int) -> Account:
    return (_named(name) or Account.objects.get_or_create(name=name, defaults=defaults))[0]


def lock(*accounts: Account) -> list[Account]:
    """Fresh copies of those that keep a balance, held until the transaction ends."""
    return _locked(*(account.pk for account in accounts if account.balance is not None))


@transaction.atomic
def post(*, legs: Mapping[Account, int], reason: Reason, key: str, note: str = "") -> bool:
    """Adds each amount to its account. False, and no change, if `key` was posted before."""
    if any(type(amount) is not int or abs(amount) > LARGEST_AMOUNT for amount in legs.values()):
        raise ValueError(f"{key}: amounts are whole numbers up to {LARGEST_AMOUNT}")
    if sum(legs.values()) != 0:
        raise ValueError(f"{key}: the legs do not sum to zero")

    locked = lock(*legs)
    entry, is_new = Transfer.objects.get_or_create(
        key=key, defaults={"reason": reason, "note": note[:200]}
    )
    if not is_new:
        return False

    balances = {}
    for account in locked:
        before = account.balance or 0
        balances[account] = before + legs[account]
        if balances[account] < 0:
            if not account.name.startswith("user:"):
                raise ValueError(f"{key}: {account} would pay more than it holds")
            raise NotEnoughCredits(balance=before, needed=-legs[account])
        Account.objects.filter(pk=account.pk).update(balance=balances[account])
        if account.user_id:
            hub.publish(hub.user_topic(account.user_id), {"about": "credits"})
    Leg.objects.bulk_create(
        Leg(
            transfer=entry,
            account=account,
            amount=amount,
            balance_after=balances.get(account),
            at=entry.at,
        )
        for account, amount in legs.items()
    )
    return True


def transfer(
    *, source: Account, target: Account, amount: int, reason: Reason, key: str, note: str = ""
) -> bool:
    if amount <= 0 or source == target:
        raise ValueError(f"{key}: a transfer moves a positive amount between two accounts")
    return post(legs={source: -amount, target: amount}, reason=reason, key=key, note=note)


@transaction.atomic
def earn(
    *,
    user: User | int,
    amount: int,
    reason: Reason,
    key: str,
    note: str = "",
    daily_cap: int | None = None,
) -> int:
    """Mints credits for the user, within a day's cap for that reason. Gives what was paid."""
    [account] = lock(wallet(user))
    if daily_cap is not None:
        amount = min(amount, daily_cap - queries.net_today(account, [reason]))
    if amount <= 0:
        return 0
    paid = transfer(source=mint(), target=account, amount=amount, reason=reason, key=key, note=note)
    return amount if paid else 0


def reverse(*, mistake: Transfer, note: str = "") -> bool:
    legs = {leg.account: -leg.amount for leg in mistake.legs.select_related("account")}
    return post(legs=legs, reason=Reason.REVERSAL, key=f"reversal:{mistake.pk}", note=note)
