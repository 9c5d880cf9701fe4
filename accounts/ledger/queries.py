from collections.abc import Iterable

from django.db.models import QuerySet, Sum
from django.utils import timezone

from accounts.ledger.models import Account, Leg, Reason
from accounts.models import User


def balances(user_ids: Iterable[int]) -> dict[int, int]:
    found = dict.fromkeys(user_ids, 0)
    for account in Account.objects.filter(user__in=list(found)):
        found[account.user_id or 0] = account.balance or 0
    return found


def balance(user: User) -> int:
    return balances([user.pk])[user.pk]


def net_today(account: Account, reasons: Iterable[Reason]) -> int:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    legs = account.legs.filter(at__gte=midnight, transfer__reason__in=list(reasons))
    return legs.aggregate(net=Sum("amount"))["net"] or 0


def statement(user: User) -> QuerySet[Leg]:
    """The user's changes of balance, newest first."""
    return Leg.objects.filter(account__user=user).select_related("transfer").order_by("-pk")
