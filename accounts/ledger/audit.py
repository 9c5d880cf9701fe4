"""Recomputes the ledger from its legs."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from accounts.ledger.models import Account, Leg, Transfer


def problems() -> Iterator[str]:
    transfers = Transfer.objects.annotate(total=Sum("legs__amount"), count=Count("legs"))
    for transfer in transfers.filter(~Q(total=0) | Q(count__lt=2)):
        yield _("Transfer %(key)s does not balance: its legs sum to %(total)s.") % {
            "key": transfer.key,
            "total": transfer.total,
        }

    totals: Counter[int] = Counter()
    legs = Leg.objects.order_by("pk").values_list("pk", "account", "amount", "balance_after")
    for leg, account_id, amount, balance_after in legs.iterator(5000):
        totals[account_id] += amount
        if balance_after not in (None, totals[account_id]):
            yield _("Leg %s states a balance that the legs before it do not give.") % leg

    for account in Account.objects.exclude(balance=None).iterator():
        if account.balance != totals[account.pk]:
            yield _("Account %(name)s holds %(balance)s, but its legs sum to %(total)s.") % {
                "name": account.name,
                "balance": account.balance,
                "total": totals[account.pk],
            }
