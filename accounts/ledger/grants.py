"""Credits that come just for being here, so that nobody is out for good."""

from django.db import transaction
from django.utils import timezone

from accounts.ledger import queries, services
from accounts.ledger.models import Reason, Transfer
from accounts.models import User

WELCOME = 1000
# Well under what an evening's practice or one piece of homework pays.
ALLOWANCE = 20


def welcome(user: User) -> None:
    services.earn(user=user, amount=WELCOME, reason=Reason.WELCOME, key=f"welcome:{user.pk}")


def daily_allowance(user: User) -> None:
    """Pays once on each day that the user visits, after the day that they joined."""
    today = timezone.localdate()
    key = f"allowance:{user.pk}:{today}"
    if timezone.localdate(user.date_joined) < today and not Transfer.objects.filter(key=key):
        services.earn(user=user, amount=ALLOWANCE, reason=Reason.ALLOWANCE, key=key)


@transaction.atomic
def take_back(user: User) -> None:
    """Empties the wallet of an account that is being deleted."""
    [account] = services.lock(services.wallet(user))
    if amount := queries.balance(user):
        services.transfer(
            source=account,
            target=services.mint(),
            amount=amount,
            reason=Reason.CLOSURE,
            key=f"closure:{user.pk}:{account.legs.count()}",
        )
