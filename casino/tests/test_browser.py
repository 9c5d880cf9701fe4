import re

import pytest
from playwright.sync_api import expect

from accounts.ledger.queries import balance
from casino.models import Limits, Play, Round
from casino.tests.sitting import act, play_blackjack, seen_by, sit
from tables import audit
from tables.models import Table
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sit_down(page, game):
    page.goto("/casino/")
    page.get_by_role("link", name=re.compile(f"^{game} (?!ranking)")).click()
    press(page, "Quick play")
    expect(page.get_by_text("House edge")).to_be_visible()


def leave_and_forfeit(page, stake):
    press(page, "Table menu")
    press(page, "Leave the table")
    expect(page.get_by_text(f"you forfeit {stake} credits")).to_be_visible()
    press(page, "Leave anyway")
    page.wait_for_url("**/play/**")


def expect_credits(page, user):
    expect(page.locator("[data-credits]")).to_have_text(f"{balance(user):,}")


@pytest.fixture
def phones(make_user, open_page):
    users = [make_user(name, credits=1000) for name in ("ana", "bea", "cy", "dan")]
    return {user: open_page(user, plain_http=True) for user in users}


def fill_a_room(phones, game):
    """Three sit together. The fourth is told that it is full, and gets another."""
    *three, fourth = phones.values()
    for page in three:
        sit_down(page, game)
    table = Table.objects.get(game=game.lower())
    fourth.goto(f"/tables/{table.pk}/")
    expect(fourth.get_by_text("This table is full.")).to_be_visible()
    press(fourth, "Find another table")
    fourth.wait_for_url(lambda url: str(table.pk) not in url)
    expect(fourth.get_by_text("Bets are open.").first).to_be_visible()
    return table


def test_three_play_blackjack_and_one_forfeits(phones):
    table, users = fill_a_room(phones, "Blackjack"), list(phones)[:3]
    for user in users:
        phones[user].get_by_role("radio", name="50").check()
        press(phones[user], "Bet 50")
    expect(phones[users[0]].get_by_role("img", name="A card face down")).to_be_visible()

    # Whoever was dealt 21 has no turn.
    hands = seen_by(table, users[0])["view"]["hands"]
    *stayers, leaver = [users[hand["seat"]] for hand in hands if hand["status"] == "open"]
    leave_and_forfeit(phones[leaver], 50)
    for user in stayers:
        phones[user].reload()
        press(phones[user], "Stand")

    stayer = next(user for user in users if user != leaver)
    page = phones[stayer]
    expect(page.locator(".status")).to_contain_text(re.compile("You (win|lose|neither)"))
    expect(page.locator(".reasons")).to_contain_text(re.compile("(Draws|Stands) on"))
    expect(page.locator("#announcements")).to_contain_text("Dealer:")
    assert_accessible(page)
    expect_credits(page, stayer)
    assert (balance(leaver), audit.run().problems) == (950, [])


def test_three_play_roulette_and_one_forfeits(phones):
    table, (ana, bea, cy, _) = fill_a_room(phones, "Roulette"), phones
    for user in (ana, bea, cy):
        # A slow machine may have spent most of the first minute seating them.
        act(table, user, "done")
    expect(phones[ana].locator(".history .pocket")).to_have_count(1)

    for user, spot in [(ana, "red"), (ana, "17"), (bea, "black"), (cy, "red")]:
        phones[user].locator(f'[data-on="{spot}"]').tap()
    press(phones[ana], "Undo")
    expect(phones[bea].locator(".backers")).to_contain_text("Red 2 players (67%)")
    leave_and_forfeit(phones[cy], 10)
    press(phones[ana], "Done")
    press(phones[bea], "Done")

    page = phones[ana]
    expect(page.locator(".history .pocket")).to_have_count(2)
    played = Round.objects.get(table=table.pk, number=2)
    expect(page.locator(".history .pocket").first).to_have_text(str(played.drawn["pocket"]))
    assert Play.objects.get(user=ana).staked == 10
    expect_credits(page, ana)
    press(page, "Repeat")
    expect(page.locator(".status")).to_have_text("You have bet 10.")
    assert_accessible(page)
    assert page.evaluate("(s => s.scrollHeight <= s.clientHeight)(document.querySelector('main'))")
    assert (balance(cy), audit.run().problems) == (990, [])

    page.get_by_role("button", name="House edge").click()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Check round 2").click()
    expect(popup.value.get_by_text("Yes: this is the hash that you saw")).to_be_visible()
    assert_accessible(popup.value)


def test_both_games_are_played_by_keyboard_alone(ana, open_page):
    page = open_page(ana, "laptop", color_scheme="dark")

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(20):
            if target.evaluate("element => element === document.activeElement"):
                break
            page.keyboard.press("Tab")
        expect(target).to_be_focused()

    table = sit("roulette", ana)
    page.goto(f"/tables/{table.pk}/")
    tab_to(page.locator('[data-on="red"]'))
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#announcements")).to_contain_text("10 on 17, Black.")
    tab_to(page.get_by_role("button", name="Done"))
    page.keyboard.press("Enter")
    expect(page.locator("#announcements")).to_contain_text(re.compile("You (win|lose)"))
    assert_accessible(page)

    table = sit("blackjack", ana)
    page.goto(f"/tables/{table.pk}/")
    tab_to(page.get_by_role("button", name="Bet 10"))
    page.keyboard.press("Enter")
    expect(page.locator("#announcements")).to_contain_text("ana:")
    if seen_by(table, ana)["view"]["phase"] == "playing":
        expect(page.get_by_role("button", name="Stand")).to_be_focused()
        assert_accessible(page)
        page.keyboard.press("Enter")
    expect(page.locator("#announcements")).to_contain_text(re.compile("You (win|lose|neither)"))
    expect(page.get_by_role("button", name="Bet 10")).to_be_focused()


def test_a_thumb_sees_its_number_and_bets_where_it_lifts_but_a_pinch_does_not(ana, open_page):
    table, page = sit("roulette", ana), open_page(ana)
    page.goto(f"/tables/{table.pk}/")
    screen = page.context.new_cdp_session(page)

    def touch(kind, selector=None):
        boxes = [page.locator(selector).bounding_box()] if selector else []
        points = [{"x": box["x"] + 9, "y": box["y"] + 9} for box in boxes]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    corners = [page.locator(f'[data-on="{spot}"]').bounding_box() for spot in ("1", "36")]
    pinch = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": n} for n, box in enumerate(corners)]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": pinch})
    touch("touchEnd")

    for slides_to, shown in [(".history", []), ('[data-on="20"]', ["20"])]:
        touch("touchStart", '[data-on="17"]')
        expect(page.locator(".loupe")).to_have_text("17")
        touch("touchMove", slides_to)
        expect(page.locator(".loupe")).to_have_text(shown)
        touch("touchEnd")

    expect(page.locator(".status")).to_have_text("You have bet 10.")
    assert seen_by(table, ana)["view"]["players"][0]["bets"] == {"20": 10}


def test_blackjack_reopens_by_itself_and_its_balance_waits_for_the_dealer(ana, course, open_page):
    table, page = sit("blackjack", ana), open_page(ana)
    Limits.objects.create(course=course, closed=True)
    page.goto(f"/tables/{table.pk}/")
    expect(page.locator(".status")).to_contain_text("has closed the casino")
    # With no news, as when closed hours end.
    Limits.objects.all().delete()
    page.evaluate(
        """() => {
            window.balancesWhileTheDealerPlays = new Set();
            const text = (selector) => document.querySelector(selector).textContent;
            new MutationObserver(() => {
                if (!text(".status").includes("The dealer plays")) return;
                balancesWhileTheDealerPlays.add(text("[data-credits]"));
            }).observe(document.body, { subtree: true, childList: true, characterData: true });
        }"""
    )

    press(page, "Bet 10")
    stand = page.get_by_role("button", name="Stand")
    result = page.locator(".status", has_text=re.compile("You (win|lose|neither)"))
    expect(stand.or_(result)).to_be_visible()
    if stand.is_visible():
        expect_credits(page, ana)
        stand.click()

    expect(result).to_be_visible()
    expect_credits(page, ana)
    assert page.evaluate("balancesWhileTheDealerPlays.size") == 1


def test_the_pages_are_accessible_and_a_student_is_told_of_a_closure(
    ana, teacher, course, open_page
):
    table, pot = sit("blackjack", ana), sit("roulette", ana, variant="pot")
    play_blackjack(table, ana)
    console, page = open_page(teacher), open_page(ana)

    console.goto(f"/courses/{course.pk}/casino/")
    console.get_by_label("Close the casino at all hours").check()
    press(console, "Save")
    expect(console.get_by_text("limits are saved")).to_be_visible()
    assert_accessible(console)

    for url in (f"/tables/{pot.pk}/", "/casino/"):
        page.goto(url)
        expect(page.get_by_text("Your teacher has closed the casino").first).to_be_visible()
        assert_accessible(page)
    for url in ("results", "ranking", "rules"):
        page.goto(f"/casino/{url}/")
        assert_accessible(page)
