from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.models import User
from accounts.signals import look_changed
from refusals import Refused, gettext_noop
from shop import queries
from shop.catalogue import trophy_key
from shop.models import Item, Purchase


@transaction.atomic
def buy(*, buyer: User, item: Item, shown_price: int | None = None) -> Purchase:
    """Buys the item and puts it on. With `shown_price`, never at another price."""
    item = _lock(item)
    _lock_wardrobe(buyer)
    if buyer.purchases.filter(item=item).exists():
        raise Refused("already_owned", gettext_noop("You already own this item."))
    if not item.on_sale:
        raise Refused("not_on_sale", gettext_noop("This item is no longer on sale."))
    if item.stock == 0:
        raise Refused("sold_out", gettext_noop("This item is sold out."))
    if shown_price not in (None, item.price):
        message = gettext_noop("The price has changed to %(price)s. Nothing was bought.")
        raise Refused("price_changed", message, price=item.price)

    Item.objects.filter(pk=item.pk).update(stock=F("stock") - 1)  # No limit stays no limit.
    buyer.purchases.filter(item__slot=item.slot).update(worn=False)
    purchase = Purchase.objects.create(buyer=buyer, item=item, paid=item.price, worn=True)
    _write_look(buyer)
    if item.price:
        ledger.transfer(
            source=ledger.wallet(buyer),
            target=ledger.shop(),
            amount=item.price,
            reason=Reason.PURCHASE,
            key=f"purchase:{buyer.pk}:{item.pk}",
            note=item.name,
        )
    return purchase


@transaction.atomic
def give_trophy(*, user: User, place: int, **_signal: Any) -> None:
    if item := Item.objects.filter(key=trophy_key(place)).first():
        _lock_wardrobe(user)
        Purchase.objects.get_or_create(buyer=user, item=item, defaults={"paid": 0})
        wear(owner=user, item=item)


@transaction.atomic
def wear(*, owner: User, item: Item) -> None:
    """Puts the item on, in place of any other of its kind."""
    _lock_wardrobe(owner)
    _require_owned(owner, item)
    owner.purchases.filter(item__slot=item.slot).update(worn=False)
    owner.purchases.filter(item=item).update(worn=True)
    _write_look(owner)


@transaction.atomic
def take_off(*, owner: User, item: Item) -> None:
    _lock_wardrobe(owner)
    _require_owned(owner, item)
    owner.purchases.filter(item=item).update(worn=False)
    _write_look(owner)


@transaction.atomic
def edit(*, item: Item, fields: Sequence[str]) -> None:
    """Saves those fields alone, so that a sale made meanwhile still counts against the stock."""
    before = _lock(item).as_worn()
    item.save(update_fields=fields)
    if item.as_worn() != before:
        for wearer in User.objects.filter(purchases__item=item, purchases__worn=True).order_by(
            "pk"
        ):
            _lock_wardrobe(wearer)
            _write_look(wearer)


def _lock(item: Item) -> Item:
    return Item.objects.select_for_update(no_key=True).get(pk=item.pk)


def _lock_wardrobe(owner: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)


def _require_owned(owner: User, item: Item) -> None:
    if not owner.purchases.filter(item=item).exists():
        raise Refused("not_owned", gettext_noop("You do not own this item."))


def _write_look(owner: User) -> None:
    look = {item.slot: item.as_worn() for item in queries.worn_by(owner)}
    User.objects.filter(pk=owner.pk).update(look=look)
    look_changed.send(sender=User, user=owner)
