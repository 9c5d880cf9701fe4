import pytest

from accounts.models import Role
from shop import services
from shop.models import Item

TITLE = {"slot": "title", "name_en": "Delegate", "price": 10, "on_sale": "on"}


@pytest.fixture(autouse=True)
def _signed_in_as_admin(make_user, client):
    client.force_login(make_user("root", role=Role.ADMIN))


@pytest.fixture
def fox():
    Item.objects.filter(key="avatar/fox").update(stock=5)
    return Item.objects.get(key="avatar/fox")


def save(client, item, **changes):
    shown = {name: getattr(item, name) for name in ("name_en", "drawing", "price", "stock")}
    form = {**shown, "initial-stock": item.stock, "on_sale": "on", **changes}
    assert client.post(f"/admin/shop/item/{item.pk}/change/", form).status_code == 302
    return Item.objects.get(pk=item.pk)


def test_a_sale_made_while_the_form_was_open_still_counts(client, make_user, fox):
    for page in ("/admin/shop/item/", f"/admin/shop/item/{fox.pk}/change/"):
        assert 'name="initial-' in client.get(page).text
    services.buy(buyer=make_user("ana", credits=100), item=fox)

    repriced = save(client, fox, price=120)

    assert (repriced.price, repriced.stock) == (120, 4)
    assert save(client, repriced, stock=9).stock == 9


def test_renaming_an_item_reaches_those_who_wear_it(client, make_user, fox):
    ana = make_user("ana", credits=100)
    services.buy(buyer=ana, item=fox)

    save(client, fox, name_en="Vixen")

    ana.refresh_from_db()
    assert ana.look["avatar"]["name"]["en"] == "Vixen"


def test_a_new_title_needs_only_its_english_name(client):
    client.post("/admin/shop/item/add/", TITLE)

    assert Item.objects.get(name_en="Delegate").names["fr"] == "Delegate"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"slot": "pawn"}, "drawing"),
        ({"drawing": "shop/art/avatar/fox.svg"}, "drawing"),
        ({"price": -1}, "price"),
        ({"stock": 10**9}, "stock"),
    ],
)
def test_a_bad_item_is_refused(client, changes, field):
    reply = client.post("/admin/shop/item/add/", TITLE | changes)

    assert list(reply.context["adminform"].form.errors) == [field]
