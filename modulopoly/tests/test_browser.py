import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from accounts.ledger.queries import balance
from classroom.terms.importing import TERMS
from classroom.terms.models import Topic
from tables import audit, snapshots
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser
PATIENCE_SECONDS = 450


@pytest.fixture
def terms(request, course, teacher):
    """A real course's, where the sample files are at hand."""
    with suppress(pytest.skip.Exception):
        path = request.getfixturevalue("samples") / "public/dixitnet/terminos.json"
        read = TERMS.read(path.read_bytes(), path.name, None)
        TERMS.save(course=course, teacher=teacher, read=read, remove_missing=True)
    Topic.objects.update(is_open=True)


def make_a_short_edition(page, course):
    page.goto(f"/courses/{course.pk}/modulopoly/")
    page.get_by_role("button", name="Make one from the course's terms").click()
    page.get_by_role("link", name="Board and settings").click()
    page.get_by_label("Points to start with").fill("3000")
    page.get_by_label("The exam's fee").fill("100")
    page.get_by_label("Module 1.1").fill("Routing")
    expect(page.locator("#board")).to_contain_text("Routing")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()


def take_turn(page, state, *, knows):
    """By keyboard alone: the focus is where it should be, or one Tab away."""
    expect(page.locator(f".mp-prompt[data-turn='{state.prompt}']")).to_be_visible()
    if state.phase == "answer" and page.evaluate("matchMedia('(pointer: coarse)').matches"):
        page.get_by_label("Your answer").tap()  # Left alone, so that no keyboard hides the card.
    page.wait_for_function("() => document.activeElement.closest('.mp-choices')")
    if page.locator(".mp-choices:focus").count():
        page.keyboard.press("Tab")
    if state.phase == "answer" and state.asking.question % 3 == 1 and not knows:
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")  # to the possible answers
    elif state.phase == "answer":
        card = state.setup.questions[state.asking.question]
        page.keyboard.insert_text(card.answer.lower() if knows else "No idea")
    page.keyboard.press("Enter")
    expect(page.locator(f".mp-prompt[data-turn='{state.prompt}']")).to_have_count(0)


def test_two_people_and_a_bot_play_to_the_cfc(open_page, teacher, course, terms, ana, bea):
    make_a_short_edition(open_page(teacher, "laptop"), course)
    phone = open_page(ana, "phone", reduced_motion="reduce")
    laptop = open_page(bea, "laptop", reduced_motion="reduce", color_scheme="dark")
    phone.goto(f"/courses/{course.pk}/modulopoly/")
    phone.get_by_role("button", name="Play", exact=True).click()
    phone.wait_for_url("**/tables/*/")
    table_id = int(phone.url.split("/")[-2])
    laptop.goto(phone.url)
    laptop.get_by_role("button", name="Sit down").click()
    phone.get_by_role("button", name="Beginner").click()
    expect(phone.locator(".waiting-room")).to_contain_text("Bot 3")
    phone.get_by_role("button", name="Start").press("Enter")
    expect(phone.locator(".mp-board")).to_contain_text("Routing")

    seen, ends = set(), time.monotonic() + PATIENCE_SECONDS
    while (snapshot := snapshots.load(table_id)).in_play:
        assert time.monotonic() < ends
        [sitter], state = snapshot.awaited(), snapshot.state
        if sitter.bot:
            time.sleep(0.05)
            continue
        page = phone if sitter.user == ana.pk else laptop
        if state.phase not in seen:
            seen.add(state.phase)
            if state.phase == "answer":
                page.reload()
                page.keyboard.press("Shift")  # A phone's focus moves only once a key is pressed.
            expect(page.locator(".mp-prompt.mine")).to_be_visible()
            assert_accessible(page)
            board, prompt = (phone.locator(f".mp-{x}").bounding_box() for x in ("board", "prompt"))
            assert board["y"] + board["height"] <= prompt["y"]
        take_turn(page, state, knows=page is phone)

    for page in (phone, laptop):
        expect(page.locator("#mp-headline")).to_contain_text("earns the CFC")
        expect(page.locator("#announcements")).to_contain_text("earns the CFC")
    assert_accessible(phone)
    assert balance(ana) >= 10
    assert not audit.run().problems
    phone.get_by_role("link", name="Replay").click()
    phone.get_by_role("button", name="Next move").click()
    expect(phone.locator(".mp-walker")).to_have_count(1)


def test_a_pawn_walks_square_by_square(open_page, sit, ana):
    game = sit(ana, guests=["Guest"], seconds=300)
    while game.state.phase == "pawn":
        game.step()
    page = open_page(ana, "projector")
    page.goto(f"/tables/{game.id}/")
    page.locator(".mp-walker.current").evaluate(
        """(pawn) => {
            window.walked = [];
            const note = () => walked.push(Number(pawn.dataset.square));
            new MutationObserver(note).observe(pawn, { attributeFilter: ["data-square"] });
        }"""
    )
    before = game.state.prompt

    page.get_by_role("button", name="Roll the die").click()

    expect(page.locator(f".mp-prompt[data-turn='{before + 1}']")).to_be_visible()
    assert page.evaluate("walked") == list(range(1, game.state.die + 1))
    assert_accessible(page)


def test_the_editors_pages_are_accessible(open_page, teacher, edition):
    page, url = open_page(teacher, "phone"), edition.get_absolute_url()
    pages = ["", "../", "../new/", "board/", "chance/", "chance/0/", "mistakes/", "questions/"]
    pages += ["questions/new/", "questions/terms/", "questions/import/"]
    for path in ["/modulopoly/rules/", *(url + each for each in pages)]:
        assert page.goto(path).ok
        assert_accessible(page)
    page.get_by_label("Or paste").fill("One? {=a ~b}\n\nDiscuss. {}")
    page.get_by_role("button", name="See the preview").click()
    expect(page.get_by_text("1 question cannot be used")).to_be_visible()
    assert_accessible(page)
