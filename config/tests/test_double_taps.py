"""The browser's half of twice is once. A second press comes after the screen has moved on."""

import pytest
from playwright.sync_api import expect

from casino.tests import sitting as casino
from modulopoly.tests.conftest import Sitting
from tables import snapshots
from tables.models import ChatMessage

pytestmark = pytest.mark.browser


def open_table(open_page, user, table_id):
    page = open_page(user, reduced_motion="reduce")
    page.clock.install()
    page.goto(f"/tables/{table_id}/")
    return page


def stop_time(page):
    """So that the second press is a quick one, however slow the machine is."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)


def tap(page, name):
    """Gives the spot, to tap again whatever is drawn there by then."""
    box = page.get_by_role("button", name=name).bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.touchscreen.tap(*spot)
    return spot


def let_a_move_arrive(page):
    page.evaluate("fetch('/healthz')")
    page.wait_for_timeout(300)


def test_hit_draws_one_card_for_a_double_tap_or_key_and_another_after_a_pause(open_page, make_user):
    ana = make_user("ana", credits=10_000)
    table = casino.sit("blackjack", ana)

    def hand():
        hands = casino.seen_by(table, ana)["view"]["hands"]
        return hands[0] if hands else None

    def hits():
        return table.moves.filter(action__contains='"hit"').count()

    casino.act(table, ana, "bet", amount=10)
    # So low that one more card cannot end the hand.
    while not hand() or hand()["total"] > 9:
        if hand():
            casino.act(table, ana, "stand")
        casino.act(table, ana, "bet", amount=10)
    page = open_table(open_page, ana, table.pk)
    hit = page.get_by_role("button", name="Hit")
    expect(hit).to_be_enabled()
    stop_time(page)

    spot = tap(page, "Hit")
    while not hits():
        let_a_move_arrive(page)
    let_a_move_arrive(page)
    page.touchscreen.tap(*spot)
    hit.press("Enter")
    let_a_move_arrive(page)
    assert hits() == 1

    page.clock.resume()
    hit.tap()
    while hits() == 1:
        let_a_move_arrive(page)


def test_a_double_tap_on_show_the_possible_answers_picks_none(open_page, make_user):
    ana = make_user("ana")
    game = Sitting(ana, make_user("bea"))
    game.until_asked(0)
    page = open_table(open_page, ana, game.id)
    expect(page.get_by_role("button", name="Show the possible answers")).to_be_visible()
    stop_time(page)

    spot = tap(page, "Show the possible answers")
    expect(page.locator("[data-action=choose]").first).to_be_visible()
    under = "([x, y]) => document.elementsFromPoint(x, y).some((e) => e.matches('.mp-choices'))"
    assert page.evaluate(under, spot)
    page.touchscreen.tap(*spot)
    let_a_move_arrive(page)

    assert snapshots.load(game.id).state.phase == "choose"


def test_a_message_whose_answer_was_lost_is_said_once_when_sent_again(open_page, make_user):
    ana = make_user("ana", credits=100)
    page = open_table(open_page, ana, casino.sit("roulette", ana).pk)
    page.get_by_role("button", name="Chat").click()
    page.get_by_label("Your message").fill("Hello")

    def lose_the_answer(route):
        if route.request.method == "POST" and not ChatMessage.objects.exists():
            route.fetch()
            route.abort()
        else:
            route.continue_()

    page.route("**/chat/", lose_the_answer)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    expect(page.locator(".tap-shield")).to_have_count(0)
    page.get_by_role("button", name="Send").dblclick()

    expect(page.get_by_label("Your message")).to_have_value("")
    assert ChatMessage.objects.count() == 1


def test_the_second_tap_on_a_form_presses_nothing_on_the_next_page(open_page, make_user):
    page = open_page(make_user("ana"))
    page.clock.install()
    page.goto("/")
    page.get_by_role("button", name="Español").scroll_into_view_if_needed()
    stop_time(page)

    with page.expect_navigation():
        spot = tap(page, "Español")

    on_top = page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot)
    assert on_top == "tap-shield"
    page.clock.resume()
    expect(page.locator(".tap-shield")).to_have_count(0)
