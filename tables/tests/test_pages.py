import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from testing.browser import assert_accessible


@pytest.mark.parametrize("path", ["/", "/play/", "/play/highest/", "/credits/"])
def test_a_page_makes_as_many_queries_with_many_tables(client, open_table, ana, bea, path):
    client.force_login(ana)
    counts = []
    for tables in (1, 6):
        for _ in range(tables):
            open_table(ana, bea, stake=1).act(ana, "pick", number=1)
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


@pytest.mark.browser
def test_a_game_added_by_one_line_is_played_from_lobby_to_rematch(site, open_page, ana, bea):
    host, guest = open_page(ana, plain_http=True), open_page(bea, "laptop", color_scheme="dark")
    for page in (host, guest):
        page.goto("/play/")
        assert_accessible(page)
        page.get_by_role("link", name="Highest").click()
    host.get_by_role("link", name="New table").click()
    assert_accessible(host)
    host.get_by_role("button", name="Open the table").click()

    expect(guest.get_by_text("3 seats free")).to_be_visible()
    assert_accessible(guest)
    guest.get_by_role("button", name="Sit down").click()
    guest.get_by_role("button", name="Chat").click()
    guest.get_by_label("Your message").fill("<b>hola</b>")
    guest.keyboard.press("Enter")
    host.get_by_role("button", name="Chat 1").click()
    expect(host.get_by_text("<b>hola</b>")).to_be_visible()
    assert_accessible(host)
    for page in (host, guest):
        page.keyboard.press("Escape")
    assert_accessible(host)
    host.get_by_role("button", name="Start the game").click()

    for turn in (1, 2, 3):
        for page, number in ((host, "5"), (guest, "1")):
            expect(page.get_by_text(f"Round {turn}")).to_be_visible()
            if turn == 2 and page is host:
                site.kill()
                expect(page.get_by_text("Connection lost")).to_be_visible()
            page.get_by_role("button", name=number, exact=True).click()
            if turn == 2 and page is host:
                site.start()
    expect(host.locator("[data-credits]")).to_have_text("200")
    expect(host.get_by_text("Connection lost")).to_be_hidden()

    host.get_by_role("button", name="Rematch").click()
    expect(guest.get_by_text("A rematch is waiting.")).to_be_visible()
    guest.get_by_role("link", name="Replay").click()
    guest.get_by_role("button", name="Next move").click()
    expect(guest.get_by_text("Move 1 of 6")).to_be_visible()
    assert_accessible(guest)
    host.goto("/credits/")
    expect(host.get_by_text("Game won · Highest")).to_be_visible()
    assert_accessible(host)


@pytest.mark.browser
def test_a_phone_that_wakes_with_a_dead_socket_catches_up_at_once(
    site, open_page, open_table, ana, bea
):
    table, phone = open_table(ana, bea), open_page(ana)
    phone.clock.install()
    phone.add_init_script(
        "window.wires = [];"
        "WebSocket = class extends WebSocket { constructor(url) { wires.push(super(url)); } };"
    )
    phone.goto(f"/tables/{table.pk}/")
    expect(phone.get_by_text("Round 1")).to_be_visible()
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000") + 2)
    phone.evaluate("for (const wire of wires) wire.onmessage = null")
    for user in (ana, bea):
        table.act(user, "pick", number=1)

    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.clock.run_for(700)

    expect(phone.get_by_text("Round 2")).to_be_visible()
