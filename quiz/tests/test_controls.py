"""The teacher's buttons and keys in Chromium, pressed as hurried people press them."""

import pytest
from playwright.sync_api import expect

from classroom.terms.models import Term
from quiz.rules.state import Options
from quiz.tests.classroom import Classroom
from quiz.tests.hall import EVA, FRAN, GIL
from quiz.tests.pages import heading, key, stop_time
from testing.browser import assert_accessible, press

pytestmark = pytest.mark.browser

AN_HOUR = 3_600_000


@pytest.fixture
def room(site, make_user, monkeypatch):
    room = Classroom(make_user, monkeypatch).start()
    room.now += AN_HOUR  # so that the server's clock ends no phase
    return room


@pytest.fixture
def screen(room, open_page):
    def screen(path="", **options):
        page = open_page(room.teacher, "laptop", **options)
        page.clock.install()
        page.goto(room.quiz.get_absolute_url() + path)
        expect(page.locator("h1")).to_be_visible()
        return page

    return screen


def click_twice(page, name, between):
    """The server answers between the two halves of a double click."""
    page.get_by_role("button", name=name).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()


def test_a_double_click_counts_once(room, screen):
    room.begin().write().do("finish_card").do("read").do("give_word", seat=FRAN)
    console = screen()

    click_twice(console, "Wrong", lambda: heading(console, "Hands up, group 0"))
    click_twice(
        console,
        "Hide the term",
        lambda: expect(console.locator("h2", has_text=room.term)).to_have_count(0),
    )
    click_twice(
        console, "End the quiz", lambda: expect(console.get_by_role("dialog")).to_be_visible()
    )

    assert (room.state.play.phase, room.state.play.turn.only_group) == ("hands", 0)


def test_a_key_pressed_twice_counts_once(room, screen):
    room.begin().write()
    console = screen()
    stop_time(console)

    console.keyboard.press("n")
    heading(console, "Get ready")
    console.keyboard.press("PageDown")
    for _ in range(2):
        console.keyboard.press("p")
        heading(console, "Paused")

    assert (room.state.play.phase, room.state.paused) == ("reading", True)
    console.clock.run_for(600)
    console.keyboard.press("p")
    heading(console, "Get ready")


def test_a_phones_button_pressed_twice_counts_once(room, open_page):
    room.do("tick_everyone")
    phone = open_page(room.students[EVA])
    phone.clock.install()
    phone.goto(room.quiz.get_absolute_url())
    phone.get_by_role("button", name="Volunteer").focus()
    stop_time(phone)

    for _ in range(2):
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("button", name="Stop volunteering")).to_be_visible()
    room.do("draw")

    heading(phone, "About to start")
    assert list(room.state.volunteers) == [EVA]


def test_keys_never_change_a_group_and_only_those_who_may_answer_are_found(room, screen):
    room.begin().write().do("finish_card")
    console = screen()
    menu = console.get_by_role("combobox", name="Group of Gil")
    menu.focus()
    menu.select_option("1")
    expect(menu).to_have_value("1")
    expect(menu).not_to_be_focused()

    console.get_by_role("combobox", name="Group of Eva").focus()
    for pressed in ("ArrowDown", "PageDown"):
        console.keyboard.press(pressed)
    heading(console, "Hands up")
    console.keyboard.press("g")
    console.keyboard.type("a")

    expect(console.locator(".picks button span:first-child")).to_have_text(
        ["Carlos", "Dani", "Eva", "Fran"]
    )
    assert (room.state.group_of(EVA), room.state.group_of(GIL)) == (0, 1)


def test_without_phones_a_turn_with_no_valid_clue_ends_and_a_list_is_taken(room, screen):
    room.start(options=Options(phones=False)).begin().do("spin").wait()
    console = screen()
    console.get_by_role("textbox", name="A clue word").fill(room.term)
    press(console, "Add")

    press(console, "No valid clue: end the turn")

    heading(console, "End of the turn")
    room.do("spin").wait()
    console.get_by_role("textbox", name="A clue word").fill("cat, moon, pear")
    press(console, "Add")
    expect(console.get_by_text("3 of 8 words")).to_be_visible()


def test_s_skips_while_hands_are_open_and_asks_before_the_last_term(room, screen):
    room.start(terms=Term.objects.all()[:2]).begin().write().do("finish_card").do("read")
    projector = screen("projector/")

    key(projector, "s")
    heading(projector, "is choosing")
    key(projector, "s")

    expect(projector.get_by_text("This is the last term")).to_be_visible()
    assert room.state.play.phase == "writing"
    press(projector, "End it now")
    heading(projector, "It is a draw")


def test_a_small_projector_in_spanish_shows_the_groups_number_and_the_flags(room, screen):
    Term.objects.update(text="Corazón")
    room.start().begin()
    projector = screen("projector/#controls", locale="es", viewport={"width": 1024, "height": 768})
    expect(projector.locator(".wheel text")).to_have_text(["Nature"])

    room.write().do("add_clue", word="corazonada").do("finish_card").do("read")

    expect(projector.locator(".flags")).to_contain_text("1 pista")
    name = projector.locator(".team.asks h2")
    expect(name).to_have_text("Grupo 0")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    assert_accessible(projector)
    key(projector, "f")
    expect(projector.locator(".flags")).to_have_count(0)
