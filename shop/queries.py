from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from shop.models import Item


def items_for(user: User) -> QuerySet[Item]:
    """Every item, with whether the user has it `owned` and `worn`."""
    purchases = user.purchases.filter(item=OuterRef("pk"))
    return Item.objects.annotate(owned=Exists(purchases), worn=Exists(purchases.filter(worn=True)))


def shown_to(user: User) -> QuerySet[Item]:
    return items_for(user).filter(Q(on_sale=True) | Q(owned=True))


def worn_by(user: User) -> QuerySet[Item]:
    return Item.objects.filter(purchases__buyer=user, purchases__worn=True)
