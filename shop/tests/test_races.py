"""Purchases made at the same moment, each on a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.ledger.queries import balance
from refusals import Refused
from shop import services
from shop.models import Item, Purchase
from tables import audit

pytestmark = pytest.mark.django_db(transaction=True)


def buy_at_once(orders):
    together = threading.Barrier(len(orders))

    def buy(order):
        try:
            connection.ensure_connection()
            together.wait()
            services.buy(buyer=order[0], item=order[1])
            return "bought"
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(orders)) as pool:
        results = sorted(pool.map(buy, orders))
    assert Purchase.objects.count() == results.count("bought")
    assert not audit.run().problems
    return results


def title(**fields):
    return Item.objects.create(slot="title", name_en="Delegate", price=100, **fields)


def test_several_tabs_buy_the_same_item(make_user):
    ana = make_user("ana", credits=1000)

    assert buy_at_once([(ana, title())] * 6) == ["already_owned"] * 5 + ["bought"]
    assert balance(ana) == 900


def test_several_tabs_spend_the_whole_balance(make_user):
    ana = make_user("ana", credits=100)

    assert (
        buy_at_once([(ana, title()) for _ in range(6)]) == ["bought"] + ["not_enough_credits"] * 5
    )
    assert balance(ana) == 0


def test_several_people_want_the_last_two(make_user):
    scarce = title(stock=2)
    people = [make_user(f"student{number}", credits=100) for number in range(6)]

    assert buy_at_once([(each, scarce) for each in people]) == ["bought"] * 2 + ["sold_out"] * 4
    assert sum(map(balance, people)) == 400
