"""Every live screen in Chromium: accessible, and usable by keyboard alone."""

import pytest
from playwright.sync_api import expect

from accounts.courses.models import Place
from quiz.rules.state import Options
from quiz.tests.classroom import Classroom
from quiz.tests.hall import ANA, EVA, FRAN, HUGO
from quiz.tests.pages import heading
from tables import services as tables
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser

AWKWARD_NAME = "<b>Eva</b> O'Neill 🙂 " + "Wolfeschlegelsteinhausen" * 3
AN_HOUR = 3_600_000


@pytest.fixture
def room(site, make_user, monkeypatch):
    return Classroom(make_user, monkeypatch).start()


def test_every_screen_is_accessible(room, open_page):
    Place.objects.filter(name="Eva").update(name=AWKWARD_NAME)
    tables.refresh(room.quiz.table_id)
    room.now += AN_HOUR  # so that the server's clock ends no phase
    url = room.quiz.get_absolute_url()
    console = open_page(room.teacher, "laptop")
    projector = open_page(room.teacher, "projector", color_scheme="dark")
    asker = open_page(room.students[ANA], color_scheme="dark")
    guesser = open_page(room.students[EVA])

    def check(*pages):
        for page in pages:
            page.goto(f"{url}projector/" if page is projector else url)
            expect(page.locator("h1")).to_be_visible()
            assert_accessible(page)

    for path in ("/q/", f"/courses/{room.course.pk}/quizzes/", f"{url}../new/"):
        console.goto(path)
        assert_accessible(console)
    check(console, projector, guesser)
    room.do("tick_everyone")
    check(guesser)
    room.draw()
    check(console, projector)
    room.do("begin", youngest=ANA)
    check(projector, asker)
    room.write().do("add_clue", ANA, word=room.term)
    check(console, projector, asker, guesser)
    room.do("finish_card")
    check(console, asker)
    room.do("read").do("raise_hand", HUGO).wait().do("wrong").do("move_on").do("read")
    check(console, projector, guesser)
    room.now += 2_000
    room.do("raise_hand", EVA).wait()
    check(console, projector, guesser)
    heading(projector, AWKWARD_NAME)
    room.do("right")
    check(console, projector, guesser)
    room.turn(FRAN).do("end")
    check(console, projector, guesser)


def test_holding_the_button_raises_no_hand(room, open_page):
    room.begin().write().do("finish_card")
    by_finger, by_key = open_page(room.students[EVA]), open_page(room.students[FRAN])
    for page in (by_finger, by_key):
        page.goto(room.quiz.get_absolute_url())
        page.get_by_role("button", name="Wait for the words").hover(force=True)
    by_finger.mouse.down()
    by_key.keyboard.down("Enter")

    room.do("read")
    for page in (by_finger, by_key):
        expect(page.get_by_role("button", name="Raise your hand")).to_be_visible()
    by_key.keyboard.down("Enter")  # the key repeats
    by_key.keyboard.up("Enter")
    by_finger.mouse.up()

    for page in (by_finger, by_key):
        expect(page.get_by_role("button", name="Raise your hand")).to_be_visible()
    by_key.keyboard.press("Space")
    heading(by_key, "You have the word")
    assert list(room.state.play.call.hands) == [FRAN]


def test_a_teacher_plays_without_phones_by_keyboard(room, open_page):
    room.start(options=Options(phones=False)).begin()
    console = open_page(room.teacher, "laptop")
    console.goto(room.quiz.get_absolute_url())
    keys = console.keyboard

    def at(title, *pressed):
        heading(console, title)
        for key in pressed:
            keys.press(key)

    at("Group 0 asks next", "n")
    expect(console.get_by_role("textbox", name="A clue word")).to_be_focused()
    keys.type("kiwi\nmango\n")
    expect(console.get_by_text("2 of 8 words")).to_be_visible()
    at("is choosing", "Escape", "p")
    at("Paused", "p")
    expect(console.get_by_role("textbox", name="A clue word")).to_be_focused()
    at("is choosing", "Escape", "n")
    at("Get ready", "n")
    at("Hands up", "g")
    keys.type("frán\n")
    at("Fran answers", "r")

    expect(console.locator("#announcements")).to_contain_text("Fran got it")
    assert room.quiz.turns.get().guesser.name == "Fran"


def test_a_teacher_rehearses_alone(room, open_page):
    console = open_page(room.teacher, "laptop")
    console.goto(room.course.get_absolute_url())
    console.get_by_role("button", name="Rehearse alone").click()
    heading(console, "Waiting for the class")
    phone, projector = open_page(room.teacher), open_page(room.teacher, "laptop")
    phone.goto(f"{console.url}phone/")
    heading(phone, "You are in")
    projector.goto(f"{console.url}projector/")
    projector.get_by_role("button", name="Sound is off").click()
    console.get_by_role("button", name="Draw the representatives").click()
    console.locator(".picks button").first.click()
    console.get_by_role("button", name="Spin the wheel").click()

    expect(console.get_by_text("The simulated student says")).to_be_visible(timeout=90_000)
    console.keyboard.press("r")

    expect(console.locator("main")).to_contain_text("got it: 4 points")
    heading(projector, "got it")
    expect(phone.get_by_text("The term was")).to_be_visible()
