"""From a roster with two sections to the spreadsheet."""

import openpyxl
import pytest
from playwright.sync_api import expect

from accounts.courses.models import Place
from classroom.terms import sample
from quiz import services
from quiz.models import Quiz
from quiz.tests.pages import heading, key
from testing.browser import assert_accessible, press

pytestmark = pytest.mark.browser

SECTIONS = {"Monday": "Ana Bea Carlos Dani Eva Fran Gil", "Tuesday": "Hugo Iris Jon Kim"}
ODD = "Carlos Dani Fran Jon Kim"


def roster():
    pairs = [(name, section) for section, names in SECTIONS.items() for name in names.split()]
    lines = [
        f"{12345600 + 2 * number + (name in ODD)};{name};{section}"
        for number, (name, section) in enumerate(pairs)
    ]
    return "\n".join(["DNI;Name;Section", *lines]).encode()


def link(page, name):
    page.get_by_role("link", name=name).first.click()


def import_the_class(desk):
    desk.goto("/")
    desk.get_by_label("Name of the course").fill("Redes")
    files = {"roster": ("class.csv", roster()), "terms": ("terms.json", sample.terms_json("en"))}
    for kind, (name, content) in files.items():
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        desk.locator(f"input[name={kind}]").set_input_files(file)
    press(desk, "Create the course")
    for name, _content in files.values():
        expect(desk.locator("main")).to_contain_text(name)
        desk.locator("main button.primary.big").click()


def play_and_close(desk, *, asker, guesser):
    """One turn, guessed at the second word."""
    press(desk, "Draw the representatives")
    desk.locator(".picks button", has_text=asker).click()
    press(desk, "Spin the wheel")
    desk.get_by_role("textbox", name="A clue word").fill("kiwi, mango")
    press(desk, "Add")
    expect(desk.get_by_text("2 of 8 words")).to_be_visible()
    for title, pressed in (("choosing", "Escape"), ("choosing", "n"), ("Get ready", "n")):
        heading(desk, title)
        key(desk, pressed)
    heading(desk, "Hands up")
    key(desk, "g")
    desk.keyboard.type(f"{guesser}\n")
    heading(desk, f"{guesser} answers")
    key(desk, "r")
    expect(desk.locator("main")).to_contain_text("got it")
    press(desk, "End the quiz")
    press(desk, "End it now")
    link(desk, "See the marks")
    press(desk, "Close the quiz")
    expect(desk.get_by_text("The marks are final")).to_be_visible()


def test_two_sections_play_the_same_weeks_quiz_into_one_column(open_page, make_user):
    teacher = make_user("teacher", role="teacher")
    desk = open_page(teacher, "laptop")
    desk.on("dialog", lambda dialog: dialog.accept())
    import_the_class(desk)

    desk.get_by_label("Monday").check()
    desk.get_by_label("Play without phones").check()
    press(desk, "Start the quiz")
    expect(desk.get_by_role("button", name="Mark everyone present")).to_be_visible()
    mondays = Quiz.objects.get()
    for student in mondays.participants.filter(place__name__in=["Ana", "Bea", "Carlos", "Dani"]):
        services.send(mondays.table_id, teacher, "tick", seat=student.number)
    desk.reload()
    play_and_close(desk, asker="Ana", guesser="Carlos")

    link(desk, "Activities")
    link(desk, "Do it again with Tuesday")
    Place.objects.filter(name="Eva").update(user=(eva := make_user("eva")))
    press(desk, "Start the quiz")
    expect(desk.get_by_role("button", name="Mark everyone present")).to_be_visible()
    phone = open_page(eva)
    phone.goto(desk.url)
    expect(phone.get_by_text("This is for another section")).to_be_visible()
    with desk.expect_popup() as opened:
        link(desk, "Let in a student of another section")
    opened.value.locator("[data-student]", has_text="Eva").get_by_role("button").click()
    expect(phone.get_by_role("link", name="Go to Quiz 1")).to_be_visible()
    assert_accessible(opened.value)
    opened.value.close()
    press(desk, "Mark everyone present")
    play_and_close(desk, asker="Jon", guesser="Eva")

    desk.get_by_role("link", name="Marks", exact=True).click()
    desk.get_by_role("combobox", name="Course mark").select_option("absent_is_zero")
    with desk.expect_navigation():
        desk.get_by_role("button", name="Save", exact=True).click()
    fran = desk.get_by_role("row", name="Fran")
    expect(fran).to_contain_text("0.00")
    fran.get_by_text("Absent").click()
    press(desk, "Excused")
    expect(desk.get_by_role("dialog")).to_contain_text("Give a reason")
    desk.get_by_label("Reason").fill("A doctor's note")
    assert_accessible(desk)
    desk.get_by_role("button", name="Excused").press("Enter")
    expect(fran.locator("td")).to_have_text(["–", "Excused*"])
    for pressed in ("ArrowDown", "Enter"):
        desk.keyboard.press(pressed)
    expect(desk.get_by_role("dialog")).to_contain_text("Gil")
    desk.keyboard.press("Escape")
    assert_accessible(desk)

    with desk.expect_download() as download:
        link(desk, "Download workbook")
    with download.value.path().open("rb") as file:
        header, *rows = openpyxl.load_workbook(file).worksheets[0].values
    assert header[3:] == ("Section", "Quiz 1", "Course mark")
    # The guesser's group has all the group points, and the two who asked have 2 of their own.
    assert {row[1]: row[4:] for row in rows} == {
        **dict.fromkeys(["Ana", "Bea", "Jon", "Kim"], (2, 2)),
        **dict.fromkeys(["Carlos", "Dani", "Eva", "Hugo", "Iris"], (10, 10)),
        "Fran": (None, None),
        "Gil": (None, 0),
    }
    link(phone, "My marks")
    expect(phone.get_by_role("row", name="Course mark 10.00")).to_be_visible()
    expect(phone.get_by_text("Absent", exact=True)).to_have_count(0)

    link(desk, "Settings")
    link(desk, "Copy the course")
    desk.get_by_label("Name of the course").fill("Next year")
    press(desk, "Make the copy")
    expect(desk.get_by_role("heading", name="Next year")).to_be_visible()
    desk.get_by_role("link", name="Activities", exact=True).click()
    expect(desk.get_by_role("button", name="Open it now")).to_have_count(2)
    assert Place.objects.values("course").distinct().count() == 1
