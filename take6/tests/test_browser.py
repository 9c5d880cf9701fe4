import re
import time
import uuid

import pytest
from playwright.sync_api import expect

from tables import engine, snapshots
from tables.services import open_table
from take6 import rules
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser

SKIP_UNTIL = """(selector) => {
    const skip = document.querySelector(".t6:not([data-scene=rest]) .t6-prompt > button");
    skip?.click();
    return !skip && document.querySelector(selector);
}"""


def seat_everyone(people, bots, **options):
    table = open_table(game="take6", host=people[0], options={"pick_seconds": 300, **options})
    moves = [(person, {"type": "join"}) for person in people[1:]]
    moves += [(people[0], {"type": "add_bot", "bot": bot}) for bot in bots]
    for person, action in moves:
        engine.act(table.pk, person, {"id": str(uuid.uuid4()), **action})
    return table


def state_when(table, holds, meanwhile=lambda: time.sleep(0.02)):
    give_up = time.monotonic() + 60
    while (state := snapshots.load(table.pk).state) is None or not holds(state):
        assert time.monotonic() < give_up, state
        meanwhile()
    return state


def play_one_move(table, pages):
    """The first person plays by touch and the second by keyboard. False once the game is over."""
    state = state_when(table, lambda s: min(rules.waiting_on(s), default=0) < len(pages))
    if rules.is_over(state):
        return False
    seat = rules.waiting_on(state)[0]
    page, hand = pages[seat], state.hands[seat]
    moment = rules.turn(state, None)

    def has_moved(later):
        return rules.turn(later, None) != moment or later.picks[seat]

    if state.phase == "picking" and len(hand) == 1:
        # The page plays the last card by itself, once it has shown the turn before.
        state_when(table, has_moved, meanwhile=lambda: page.evaluate(SKIP_UNTIL, "main"))
        return True
    if state.phase == "choosing":
        target = "button.t6-row"
    else:
        target = f".t6-hand:has(> :nth-child({len(hand)}):last-child) > [data-move]"
    page.wait_for_function(SKIP_UNTIL, arg=target)
    if seat == 0:
        page.locator(target).first.tap()
    else:
        expect(page.locator(f"{target}:focus")).to_have_count(1)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    state_when(table, has_moved)
    return True


def assert_fits(page):
    boxes = "[...document.querySelectorAll('.t6-board :is(.t6-card, .t6-place, .t6-seat)')]"
    assert page.evaluate(
        f"""{boxes}.map((each) => each.getBoundingClientRect()).every((box) =>
            Math.min(box.top, box.left, innerHeight - box.bottom, innerWidth - box.right) >= 0)"""
    )
    assert page.locator(".table-stage").evaluate("(s) => s.scrollHeight <= s.clientHeight")


def test_two_people_and_two_bots_play_to_66(open_page, make_user):
    people = [make_user("ana"), make_user("bea", credits=500)]
    table = seat_everyone(people, ["strong", "random"])
    pages = ana, bea = [
        open_page(people[0], plain_http=True),
        open_page(people[1], "laptop", color_scheme="dark"),
    ]
    for page in pages:
        page.goto(f"/tables/{table.pk}/")
    ana.get_by_role("button", name="Copy").click()
    expect(ana.get_by_text("The link is copied.")).to_be_visible()
    ana.get_by_role("button", name="Start").click()
    for page in pages:
        expect(page.locator(".t6-hand > button")).to_have_count(10)
        expect(page.locator("#announcements")).to_contain_text("The rows end in")
        assert_accessible(page)
        assert_fits(page)

    ana.locator(".t6-hand > button").last.tap()
    expect(ana.locator(".t6-hand > button").last).to_have_attribute("aria-pressed", "true")
    ana.locator(".t6-hand > button").first.tap()
    state_when(table, lambda s: s.picks[0] == s.hands[0][0])
    expect(bea).to_have_title(re.compile("Your turn"))
    expect(ana).not_to_have_title(re.compile("Your turn"))

    for _ in range(9):
        play_one_move(table, pages)
    ana.reload()
    hand = snapshots.load(table.pk).state.hands[0]
    expect(ana.locator(".t6-hand .t6-card")).to_have_text([str(card) for card in hand])

    bea.on("dialog", lambda question: question.accept())
    bea.goto("/shop/")
    bea.locator(".shop-item", has_text="Axolotl").get_by_role("button", name="Buy").click()
    expect(bea.locator("[data-credits]")).to_have_text("200")
    expect(ana.locator(".t6-seat", has_text="bea").locator("img[src*=axolotl]")).to_be_visible()
    assert_accessible(bea)
    bea.goto(f"/tables/{table.pk}/")

    while play_one_move(table, pages):
        pass

    totals = rules.totals(snapshots.load(table.pk).state)
    assert max(totals) >= 66
    for page in pages:
        page.wait_for_function(SKIP_UNTIL, arg=".t6-review")
        expect(page.locator(".t6-sheet td:last-child")).to_have_text([*map(str, sorted(totals))])
        assert_accessible(page)
    expect(ana.locator(".t6-review")).to_contain_text("The strong bot would have played")

    bea.get_by_role("link", name="Replay").click()
    expect(bea.locator(".t6-rows .t6-card")).to_have_count(4)
    assert_accessible(bea)
    bea.get_by_role("slider").press("End")
    bea.wait_for_function(SKIP_UNTIL, arg=".t6-verdict")


def test_ten_seats_fit_a_phone_and_see_each_card_placed_in_order(open_page, make_user):
    ana = make_user("ana", display_name="<b>María de los Ángeles</b> 🐂" * 2)
    table = seat_everyone([ana], ["random"] * 9)
    page = open_page(ana)
    page.goto(f"/tables/{table.pk}/")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_alt_text("Has picked")).to_have_count(9)
    for width, height in [(640, 360), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page)
    page.evaluate(
        """() => {
            window.onTheTable = [];
            new MutationObserver(() => {
                const shown = document.querySelectorAll(".t6-played > [role=img] > .t6-card");
                const cards = [...shown].map((card) => Number(card.dataset.card));
                if (cards.length !== onTheTable.at(-1)?.length) onTheTable.push(cards);
            }).observe(document.querySelector(".t6-seats"), { childList: true, subtree: true });
        }"""
    )

    page.locator(".t6-hand > button").last.tap()
    state = state_when(table, lambda s: s.turns and rules.chooser(s) in (None, 0))
    if state.phase == "choosing":
        page.locator("button.t6-row").first.tap()
    page.wait_for_function("() => onTheTable.length > 10", timeout=60_000)

    played = [play.card for play in state.turns[0].plays]
    seen = [sorted(cards) for cards in page.evaluate("onTheTable") if cards]
    assert seen == [played[placed:] for placed in range(10)]
    expect(page.locator(".t6")).to_have_attribute("data-scene", "rest")
    drawn = [row.locator(".t6-card").all_inner_texts() for row in page.locator(".t6-row").all()]
    assert drawn == [[*map(str, row)] for row in snapshots.load(table.pk).state.rows]

    page.get_by_role("button", name="Score sheet").click()
    expect(page.get_by_role("dialog")).to_contain_text("<b>María")
    assert_accessible(page)
    page.evaluate("onTheTable.length = 0")
    page.get_by_role("button", name="See the last turn again").click()
    page.wait_for_function("() => onTheTable.some((cards) => cards.length === 10)")
    page.locator(".t6-hand > button").first.dispatch_event("click")
    expect(page.locator(".t6")).to_have_attribute("data-scene", "rest")
    expect(page.locator(".t6-hand > [aria-pressed=true]")).to_have_count(0)
    page.goto("/take6/rules/")
    expect(page.get_by_role("main")).to_contain_text("Wolfgang Kramer")
    assert_accessible(page)
