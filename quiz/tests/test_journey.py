"""From signing in to the spreadsheet, with a teacher, a projector and seven phones."""

import re

import openpyxl
import pytest
from playwright.sync_api import expect

from accounts.courses.models import Place
from accounts.models import Role
from classroom.terms import sample
from quiz.tests.pages import heading
from testing.browser import press

pytestmark = pytest.mark.browser

PASSWORD = "chalk and blackboard"


def set_up_a_quiz(teacher, roster, terms):
    teacher.goto("/sign-in/")
    teacher.get_by_label("Username").fill("teacher")
    teacher.get_by_label("Password").fill(PASSWORD)
    press(teacher, "Sign in")
    teacher.get_by_label("Name of the course").fill("Redes 2ºB / mañana")
    for kind, (name, content) in (("roster", roster), ("terms", terms)):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        teacher.locator(f"input[name={kind}]").set_input_files(file)
    press(teacher, "Create the course")
    for name, _ in (roster, terms):
        expect(teacher.locator("main")).to_contain_text(name)
        teacher.locator("main button.primary.big").click()
    press(teacher, "Start the quiz")
    heading(teacher, "Waiting for the class")
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Projector", exact=True).click()
    return opened.value


def scan_and_claim(phone, projector, place):
    code = projector.locator(".join-code").inner_text().replace(" ", "")
    phone.goto(f"/q/{code}/")
    phone.get_by_label("Your DNI, NIE or e-mail").fill(place.national_id)
    phone.get_by_label("Choose a password").fill(PASSWORD)
    press(phone, "Claim my place")
    expect(phone.get_by_text("Waiting for your teacher")).to_be_visible()
    return phone


def write(phone, word):
    phone.get_by_role("textbox", name="A clue word").fill(word)
    press(phone, "Add")
    expect(phone.get_by_role("list", name="Clue words")).to_contain_text(word)


def answer(phone, teacher, key):
    press(phone, "Raise your hand")
    heading(phone, "You have the word")
    expect(teacher.get_by_role("button", name="Wrong", exact=True)).to_be_visible()
    teacher.keyboard.press(key)


def play_a_quiz(open_page, make_user, roster, terms):
    make_user("teacher", role=Role.TEACHER, password=PASSWORD)
    teacher = open_page(size="laptop")
    projector = set_up_a_quiz(teacher, roster, terms)
    even, odd = (list(Place.objects.filter(group=group).order_by("pk")[:4]) for group in (0, 1))
    places = [*even, *odd[:3]]
    phones = [scan_and_claim(open_page(plain_http=True), projector, place) for place in places[:6]]
    ana, bea, eva, gil, carlos, dani = phones
    press(teacher, "Let in those in the room (6)")
    for phone, place in zip(phones, places, strict=False):
        heading(phone, "You are in")
        expect(phone.locator("main")).to_contain_text(place.name)
    for phone in (ana, bea, carlos, dani):
        press(phone, "Volunteer to give clues")
    expect(teacher.get_by_text("2 volunteers")).to_have_count(2)
    press(teacher, "Draw the representatives")
    heading(teacher, "The representatives")
    if teacher.get_by_text("Who is the youngest").is_visible():
        teacher.locator("main").get_by_role("button", name=even[0].name).click()
    else:
        press(teacher, "Begin")
    heading(teacher, "asks next")
    if "Group 1" in teacher.get_by_role("heading", level=1).inner_text():
        # Their turn passes with nobody guessing, so that group 0 asks the one that is scored.
        press(teacher, "Spin the wheel")
        write(carlos, "kiwi")
        for page, button in ((carlos, "The card is ready"), (dani, "Read them out")):
            press(page, button)
        press(teacher, "No hands: end the turn")
        heading(projector, "Nobody guessed it")

    press(teacher, "Spin the wheel")
    term = ana.locator(".quiz-term h2").inner_text()
    ana.get_by_role("textbox", name="A clue word").fill(max(term.split(), key=len))
    expect(ana.locator(".quiz-verdict.refused")).to_be_visible()
    bea.get_by_role("textbox", name="Write to").fill("<b>fruit</b>?")
    press(bea, "Send")
    expect(ana.get_by_role("log", name="chat")).to_contain_text("<b>fruit</b>?")
    for phone, word in ((ana, "kiwi"), (bea, "mango"), (ana, "papaya"), (bea, "guava")):
        write(phone, word)
    press(ana, "The card is ready")

    fran = scan_and_claim(open_page(plain_http=True), projector, places[6])  # late
    press(teacher, "Let in those in the room (1)")
    expect(fran.locator("header")).to_contain_text("Group 1")

    press(bea, "Read them out")
    expect(projector.get_by_role("list", name="Words read")).to_have_text("kiwimango")
    answer(eva, teacher, "r")  # by mistake
    expect(eva.locator("header")).to_contain_text("4 points")
    press(teacher, "Undo “right”")
    expect(eva.locator("header")).to_contain_text("0 points")
    expect(projector.locator(".quiz-term")).to_have_count(0)
    press(teacher, re.compile("^Wrong"))
    expect(gil.get_by_role("button", name="The other group's chance")).to_be_visible()
    for page in (eva, teacher):
        page.reload()
    expect(eva.get_by_role("button", name="You are out for this term")).to_be_visible()
    answer(carlos, teacher, "w")
    press(ana, "Read them out")
    answer(fran, teacher, "r")
    expect(projector.locator(".quiz-term h2")).to_have_text(term)

    press(teacher, "End the quiz")
    press(teacher, "End it now")
    heading(projector, "Group 1 wins")
    heading(gil, "The quiz is over")
    teacher.get_by_role("link", name="See the marks").click()
    teacher.on("dialog", lambda dialog: dialog.accept())
    press(teacher, "Close the quiz")
    expect(teacher.get_by_role("button", name="Close the quiz")).to_have_count(0)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download workbook").click()
    with download.value.path().open("rb") as file:
        header, *rows = openpyxl.load_workbook(file, data_only=True).worksheets[0].values
    marks = {row[0]: row[header.index("Participation mark")] for row in rows}
    # Group 1 has all the group points. The two who asked have 2 points of their own.
    assert [marks[place.national_id] for place in places] == [2, 2, 0, 0, 10, 10, 10]
    assert marks[odd[3].national_id] is None


def test_a_class_plays_the_sample_course(open_page, make_user):
    roster, terms = sample.roster_csv(), sample.terms_json("en")

    play_a_quiz(open_page, make_user, ("class.csv", roster), ("terms.json", terms))


def test_a_class_plays_a_real_courses_terms(samples, open_page, make_user):
    files = (samples / "rosters/registry.csv", samples / "public/dixitnet/terminos.json")

    play_a_quiz(open_page, make_user, *((file.name, file.read_bytes()) for file in files))
