"""What a player is told at a table, and where."""

from datetime import timedelta

import msgspec
import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.moderation.models import Kind
from modulopoly.rules import actions
from modulopoly.tests import positions
from shop.models import Item
from staff import services as moderation
from tables import services, snapshots
from tables.models import Table
from testing.browser import assert_accessible, press
from testing.lived_in import send

COUNT_TONES = """window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };"""


@pytest.fixture
def ana(make_user):
    return make_user("ana")


def test_the_notice_of_a_block_is_at_the_table_and_on_no_later_page(ana, make_user, client):
    table, rude = services.open_table(game="take6", host=ana), make_user("rude")
    services.join(table, rude)
    client.force_login(ana)

    back = client.post(f"/report/?user={rude.pk}&table={table.pk}", {"block": ""}, follow=True)

    assert ["no longer see" in page.text for page in (back, client.get("/"))] == [True, False]


def test_a_purchase_comes_back_to_its_item(make_user, client):
    client.force_login(make_user("rich", credits=5000))
    item = Item.objects.get(key="felt/night")

    bought = client.post(reverse("shop:buy", args=[item.pk, item.price]))

    assert bought["Location"] == f"/shop/#item-{item.pk}"


def test_out_of_credits_has_a_way_on_and_the_back_arrow_frees_the_seat(open_page, ana, make_user):
    table = services.open_table(game="blackjack", host=make_user("bea", credits=100))
    services.join(table, ana)
    phone = open_page(ana)
    phone.goto(f"/tables/{table.pk}/")
    expect(phone.get_by_role("link", name="See what there is to do")).to_be_visible()

    phone.get_by_role("link", name="Back to the tables").tap()

    phone.wait_for_url("**/play/blackjack/")
    assert [seat.name for seat in snapshots.load(table.pk).seats] == ["bea"]


def test_sound_is_off_until_asked_for_and_a_mute_says_until_when(site, open_page, ana, make_user):
    table, phone = services.open_table(game="take6", host=ana), open_page(ana)
    phone.add_init_script(COUNT_TONES)
    phone.goto(f"/tables/{table.pk}/")
    press(phone, "Sharp")
    press(phone, "Start the game")
    expect(phone.get_by_text("Pick a card")).to_be_visible()
    assert phone.evaluate("tones") == 0

    press(phone, "Table menu")
    phone.get_by_label("Sound").check()
    assert phone.evaluate("tones") > 0
    phone.reload()
    press(phone, "Table menu")
    expect(phone.get_by_label("Sound")).to_be_checked()

    mute = {"kind": Kind.MUTE, "reason": "Spam", "lasting": timedelta(hours=1)}
    moderation.sanction(make_user("mod", role="moderator"), ana, **mute)
    site.kill()  # It has not heard of this process's change, and a phone that reconnects asks.
    site.start()
    expect(phone.get_by_role("dialog", name="From a moderator")).to_contain_text("until")


def test_modulopoly_on_a_phone_on_its_side_after_a_failed_exam(open_page, ana, make_user):
    table = services.open_table(game="modulopoly", host=make_user("bea"))
    for user in (ana, make_user("eva")):
        services.join(table, user)
    send(table.pk, ana, {"type": "start"})
    state = positions.position({"points": 1000, "modules": positions.ALL_COLOURS})
    state = positions.play(state, actions.SitExam())
    state = positions.roll(positions.play(state, actions.CheckedAnswer("Bern", True)), 2)
    Table.objects.update(state=msgspec.json.encode(state).decode(), version=99, wake_at=None)
    phone = open_page(ana, viewport={"width": 640, "height": 330}, reduced_motion="reduce")

    phone.goto(f"/tables/{table.pk}/")

    expect(phone.locator(".mp-verdict.danger")).to_contain_text("rolled a 2, and fails the exam")
    expect(phone.get_by_role("button", name="Roll the die")).to_be_in_viewport(ratio=1)
    press(phone, "How to win")
    expect(phone.get_by_role("dialog")).to_contain_text("CFC, a diploma")
    expect(phone.get_by_role("dialog")).to_contain_text("bea fails the exam")
    assert_accessible(phone)
