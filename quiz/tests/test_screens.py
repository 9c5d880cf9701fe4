"""Every live screen in Chromium: accessible, and usable by keyboard alone."""

import pytest
from playwright.sync_api import expect

from accounts.courses.models import Place
from classroom.terms.models import Term
from quiz.rules.state import Options
from quiz.tests.classroom import Classroom
from quiz.tests.hall import ANA, EVA, FRAN, HUGO
from quiz.tests.pages import heading, key
from tables import services as tables
from testing.browser import assert_accessible, press

pytestmark = pytest.mark.browser

AWKWARD_NAME = "<b>Eva</b> O'Neill 🙂 " + "Wolfeschlegelsteinhausen" * 3
AN_HOUR = 3_600_000
COUNT_LINES = """(element) => {
    const text = new Range();
    text.selectNodeContents(element);
    return text.getClientRects().length;
}"""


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


def test_tapping_before_the_words_locks_the_button_for_a_moment(room, open_page):
    room.begin().write().do("finish_card")
    phone = open_page(room.students[EVA])
    phone.clock.install()
    phone.goto(room.quiz.get_absolute_url())
    button = phone.locator(".hand")
    expect(button).to_have_text("Wait for the words")
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000") + 5)

    button.dispatch_event("pointerdown")
    room.do("read")
    heading(phone, "Hands up")
    button.dispatch_event("pointerdown")

    expect(button).to_have_text("Too soon!")
    phone.clock.run_for(1_100)
    expect(button).to_have_text("Raise your hand")
    assert room.state.play.call.hands == {}


def test_a_hand_that_comes_too_late_is_not_called_too_soon(room, open_page):
    room.begin().write().do("finish_card").do("read").do("give_word", seat=FRAN)
    phone = open_page(room.students[EVA])
    phone.clock.install()
    phone.goto(room.quiz.get_absolute_url())
    heading(phone, "Fran answers")
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000") + 5)

    phone.locator(".hand").dispatch_event("pointerdown")

    expect(phone.locator(".hand")).to_have_text("Someone else has the word")


def test_a_full_card_can_be_finished_and_read_without_scrolling(room, open_page):
    Term.objects.update(description="A description that goes on and on. " * 20)
    room.now += AN_HOUR
    room.start().begin().do("spin").wait()
    for letter in "abcdefgh":
        room.do("add_clue", ANA, word=letter * 14)
    phone = open_page(room.students[ANA])
    phone.goto(room.quiz.get_absolute_url())

    for name in ("The card is ready", "Read them out"):
        expect(phone.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
        press(phone, name)


def test_a_long_term_shrinks_rather_than_break_in_the_middle(room, open_page):
    Term.objects.update(text="Desencapsulamiento")
    room.start().begin().turn(EVA)

    for user, size, path in (
        (room.students[EVA], "phone", ""),
        (room.teacher, "projector", "projector/"),
    ):
        page = open_page(user, size)
        page.goto(room.quiz.get_absolute_url() + path)
        assert page.locator(".quiz-term h2").evaluate(COUNT_LINES) == 1


def test_a_teacher_whose_screen_is_mirrored_plays_from_the_projector(room, open_page):
    room.now += AN_HOUR
    room.do("tick_everyone")
    screen = open_page(room.teacher, "laptop")
    screen.goto(room.quiz.get_absolute_url())
    press(screen, "The class can see my screen")
    screen.get_by_role("link", name="Show it on this screen").click()
    press(screen, "Draw the representatives")
    expect(screen.get_by_text("Who is the youngest?")).to_be_visible()
    assert_accessible(screen)
    screen.locator(".remote button.primary").first.click()
    press(screen, "Spin the wheel")
    expect(screen.get_by_role("button", name="Undo the spin")).to_be_visible()
    room.wait().do("add_clue", word="kiwi").do("finish_card").do("read").do("give_word")
    heading(screen, "answers")
    assert room.term not in screen.content()

    press(screen, "Controls")
    screen.keyboard.press("r")

    heading(screen, "got it")


def test_with_one_screen_newcomers_are_let_in_and_the_console_opens_covered(room, open_page):
    room.now += AN_HOUR
    room.begin().write()
    Place.objects.filter(name="Eva").update(user=None)
    claim = {"user": room.students[EVA], "place": room.places[EVA], "number": 100}
    room.course.claims.create(in_room=True, **claim)
    screen = open_page(room.teacher, "laptop")
    screen.goto(f"{room.quiz.get_absolute_url()}projector/#controls")
    expect(screen.get_by_text("1 student is waiting")).to_be_visible()
    assert_accessible(screen)

    press(screen, "Let in those in the room (1)")

    expect(screen.get_by_text("1 student is waiting")).to_have_count(0)
    assert Place.objects.get(name="Eva").user == room.students[EVA]
    with screen.expect_popup() as opened:
        screen.get_by_role("link", name="Console").click()
    expect(opened.value.get_by_role("button", name="Show the term")).to_be_visible()
    assert room.term not in opened.value.content()


def test_a_quiz_taken_up_days_later_offers_to_take_attendance_again(room, open_page):
    room.now -= 48 * AN_HOUR
    room.begin().do("pause")
    console = open_page(room.teacher, "laptop")
    console.goto(room.quiz.get_absolute_url())

    press(console, "Take attendance again")

    expect(console.get_by_text("4 more came on an earlier day")).to_be_visible()
    expect(console.get_by_role("button", name="Take attendance again")).to_have_count(0)
    expect(console.frame_locator("iframe").locator("h1")).to_have_text("Scan to check in")


def test_a_teacher_plays_without_phones_by_keyboard(room, open_page):
    Place.objects.filter(name="Eva").update(name="Francisca")
    Place.objects.filter(name="Dani").update(name="Efrán")
    room.start(options=Options(phones=False)).begin()
    console = open_page(room.teacher, "laptop")
    console.goto(room.quiz.get_absolute_url())
    keys = console.keyboard

    def at(title, *pressed):
        heading(console, title)
        for each in pressed:
            key(console, each)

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


def test_a_quiz_without_phones_asks_no_student_for_a_code(room, open_page):
    phone = open_page(room.students[EVA])

    phone.goto(room.start(options=Options(phones=False)).quiz.get_absolute_url())

    heading(phone, "played without phones")


def test_a_minute_that_ends_with_no_clue_does_not_blame_the_class(room, open_page):
    room.now += AN_HOUR
    room.begin().do("spin").wait().wait()
    projector = open_page(room.teacher, "projector")

    projector.goto(f"{room.quiz.get_absolute_url()}projector/")

    heading(projector, "No clue was given")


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
