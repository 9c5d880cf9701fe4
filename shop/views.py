from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, signed_in
from accounts.ledger.queries import balance
from shop import queries, services
from shop.models import Item, Slot

SHELVES = {
    Slot.AVATAR: pgettext_lazy("shop", "Avatars"),
    Slot.FRAME: pgettext_lazy("shop", "Frames"),
    Slot.CARD_BACK: pgettext_lazy("shop", "Card backs"),
    Slot.FELT: pgettext_lazy("shop", "Table felts"),
    Slot.PAWN: pgettext_lazy("shop", "Pawns"),
    Slot.TITLE: pgettext_lazy("shop", "Titles"),
}


@allow(signed_in)
def catalogue(request: SignedInRequest) -> HttpResponse:
    items = list(queries.shown_to(request.user).order_by("price", "pk"))
    shelves = [
        (slot, label, on_shelf)
        for slot, label in SHELVES.items()
        if (on_shelf := [item for item in items if item.slot == slot])
    ]
    worn = {item.slot: item for item in queries.worn_by(request.user)}
    values = {"shelves": shelves, "worn": worn, "balance": balance(request.user)}
    return render(request, "shop/catalogue.html", values)


@allow(signed_in)
@require_POST
def buy(request: SignedInRequest, item_id: int, price: int) -> HttpResponse:
    item = get_object_or_404(Item, pk=item_id)
    services.buy(buyer=request.user, item=item, shown_price=price)
    bought = _("You bought “%(item)s”, and are wearing it.") % {"item": item.name}
    messages.success(request, bought, extra_tags="floating")
    return _back_to(item_id)


@allow(signed_in)
@require_POST
def wear(request: SignedInRequest, item_id: int) -> HttpResponse:
    services.wear(owner=request.user, item=get_object_or_404(Item, pk=item_id))
    return _back_to(item_id)


@allow(signed_in)
@require_POST
def take_off(request: SignedInRequest, item_id: int) -> HttpResponse:
    services.take_off(owner=request.user, item=get_object_or_404(Item, pk=item_id))
    return _back_to(item_id)


def _back_to(item_id: int) -> HttpResponse:
    return redirect(f"{reverse('shop:catalogue')}#item-{item_id}")
