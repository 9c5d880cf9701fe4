from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.ledger.queries import balance
from refusals import Refused
from shop import catalogue, privacy, services
from shop.models import Item, Purchase, Slot
from tables import audit, snapshots
from tables.services import open_table


def item(key, **changes):
    Item.objects.filter(key=key).update(**changes)
    return Item.objects.get(key=key)


def look_of(user):
    user.refresh_from_db()
    return {slot: worn["name"]["en"] for slot, worn in user.look.items()}


@pytest.fixture
def ana(make_user, client):
    user = make_user("ana", credits=500)
    client.force_login(user)
    return user


def test_every_starting_item_has_a_drawing_of_its_own(db):
    drawn = Item.objects.exclude(slot=Slot.TITLE).values_list("drawing", flat=True)

    assert len(drawn) >= 24
    assert sorted(drawn) == sorted(path for slot in Slot for path in catalogue.drawings(slot))
    assert all(len(ElementTree.parse(catalogue.STATIC_DIR / path).getroot()) for path in drawn)


def test_starting_again_keeps_an_admins_prices(db):
    item("avatar/fox", price=7)
    count = Item.objects.count()

    catalogue.add_starting_items()

    assert (Item.objects.count(), item("avatar/fox").price) == (count, 7)


def test_buying_wearing_and_taking_off(ana):
    fox, cat, title = item("avatar/fox", stock=2), item("avatar/cat"), item("title/night-owl")

    for bought in (fox, title, cat):
        services.buy(buyer=ana, item=bought)
    assert look_of(ana) == {"avatar": "Black cat", "title": "Night owl"}

    services.wear(owner=ana, item=fox)
    services.take_off(owner=ana, item=cat)
    services.take_off(owner=ana, item=title)
    assert look_of(ana) == {"avatar": "Fox"}

    assert balance(ana) == 200
    assert (item("avatar/fox").stock, item("avatar/cat").stock) == (1, None)
    assert [each["paid"] for each in privacy.export(ana)["purchases"]] == [100, 100, 100]
    assert not audit.run().problems


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"price": 501, "stock": 3}, "not_enough_credits"),
        ({"stock": 0}, "sold_out"),
        ({"on_sale": False}, "not_on_sale"),
    ],
)
def test_a_refused_purchase_changes_nothing(ana, client, changes, code):
    fox = item("avatar/fox", **changes)

    reply = client.post(f"/api/v1/shop/items/{fox.pk}/buy/")

    assert (reply.status_code, reply.json()["code"]) == (409, code)
    assert (balance(ana), look_of(ana), item("avatar/fox").stock) == (500, {}, fox.stock)
    assert not Purchase.objects.exists()


def test_a_page_never_buys_at_a_price_that_it_did_not_show(ana, client):
    fox = item("avatar/fox", price=400)

    reply = client.post(f"/shop/{fox.pk}/buy-for/100/")

    assert "The price has changed to 400" in reply.text
    assert balance(ana) == 500


def test_a_free_item_moves_no_credits(ana):
    services.buy(buyer=ana, item=item("avatar/fox", price=0))

    assert (balance(ana), look_of(ana)) == (500, {"avatar": "Fox"})


@pytest.mark.parametrize("change", [services.wear, services.take_off])
def test_only_its_owner_wears_an_item(ana, make_user, change):
    services.buy(buyer=ana, item=item("avatar/fox"))

    with pytest.raises(Refused, match="not_owned"):
        change(owner=make_user("bea"), item=item("avatar/fox"))


def test_the_routes(ana, client):
    fox = item("avatar/fox")
    withdrawn = item("avatar/cat", on_sale=False)
    path = f"/api/v1/shop/items/{fox.pk}"

    assert client.post(f"{path}/buy/").json()["worn"] is True
    assert client.post(f"{path}/buy/").json()["code"] == "already_owned"
    assert client.post(f"{path}/take-off/").json()["worn"] is False
    item("avatar/fox", on_sale=False)
    assert client.post(f"{path}/wear/").json()["worn"] is True
    assert client.post("/api/v1/shop/items/99999/buy/").status_code == 404

    page = client.get("/api/v1/shop/items/", headers={"Accept-Language": "es"}).json()
    listed = {each["id"]: (each["name"], each["price"], each["owned"]) for each in page["results"]}
    assert listed[fox.pk] == ("Zorro", 100, True)
    assert withdrawn.pk not in listed
    assert (page["next"], balance(ana)) == (None, 400)


def test_an_open_table_shows_what_was_bought(ana):
    table = open_table(game="take6", host=ana)

    services.buy(buyer=ana, item=item("card_back/waves"))

    worn = snapshots.load(table.pk).seats[0].look["card_back"]
    assert worn["art"] == "/static/shop/art/card_back/waves.svg"


def test_the_page_makes_as_many_queries_whatever_is_owned(ana, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get("/shop/").status_code == 200
        return len(made)

    queries()  # The day's first visit pays the allowance.
    before = queries()
    for each in Item.objects.filter(on_sale=True):
        services.buy(buyer=ana, item=item(each.key, price=1))

    assert queries() == before


def test_an_items_name_stays_text(ana, client):
    services.buy(buyer=ana, item=item("title/night-owl", name_en='<i>"x"</i>'))
    item("avatar/fox", name_en='<i>"y"</i>')

    assert "<i>" not in client.get("/shop/").text
