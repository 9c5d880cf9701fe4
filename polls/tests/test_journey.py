"""Polls in Chromium, with a teacher, a projector and phones."""

import base64
import re

import pytest
from playwright.sync_api import expect

from accounts.courses.models import Course
from accounts.models import Role
from classroom.bank.models import Question
from classroom.bank.tests.examples import picture_file
from polls.models import Poll
from polls.tests.room import NAMES, Room
from testing.browser import assert_accessible, press

pytestmark = pytest.mark.browser


def question(kind, text, file, *parts):
    wording = f'<questiontext format="html"><text><![CDATA[{text}]]></text>{file}</questiontext>'
    return f'<question type="{kind}">{wording}{"".join(parts)}</question>'


def answers(**fractions):
    return [f'<answer fraction="{n}"><text>{text}</text></answer>' for text, n in fractions.items()]


def moodle_bank():
    picture = base64.b64encode(picture_file((1200, 800))).decode()
    file = f'<file name="map.png" path="/" encoding="base64">{picture}</file>'
    why = "<generalfeedback><text>Pizarro founded it in 1535.</text></generalfeedback>"
    capitals = {"Spain": "Madrid", "France": "Paris", "Italy": "Rome"}
    pairs = [
        f"<subquestion><text>{land}</text><answer><text>{city}</text></answer></subquestion>"
        for land, city in capitals.items()
    ]
    peru = 'What is the capital of Peru?<img src="@@PLUGINFILE@@/map.png" alt="A map">'
    gases = answers(Neon=50, Argon=50, Iron=-50, Gold=-50)
    pi = '<answer fraction="100"><text>3.14</text><tolerance>0.01</tolerance></answer>'
    questions = [
        question("multichoice", peru, file, why, *answers(Lima=100, Quito=0, Cusco=0, Bogotá=0)),
        question("multichoice", "Which are gases?", "", "<single>false</single>", *gases),
        question("shortanswer", r"Name the ion \(NO_3^-\)", "", *answers(nitrate=100)),
        question("numerical", r"What is \(\pi\)?", "", pi),
        question("matching", "Match the capitals.", "", *pairs),
        question("ordering", "From the Sun out", "", *answers(Mercury=1, Venus=2, Earth=3)),
        question("essay", "One word for today", ""),
    ]
    return f"<quiz>{''.join(questions)}</quiz>".encode()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def give(phone, kind, said):
    form = phone.get_by_role("group", name="Your answer")
    if kind == "typed":
        form.get_by_role("textbox").fill(said)
    for part in () if kind == "typed" else said.split():
        if kind == "pairs":
            prompt, match = part.split("=")
            form.get_by_label(prompt).select_option(label=match)
        else:
            form.get_by_text(part, exact=True).click()
    if kind != "tap":
        press(phone, "Send")
    shows(phone, "Saved")


def open_projector(teacher):
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Projector", exact=True).click()
    return opened.value


def scan(phone, projector):
    code = projector.locator(".join-code").inner_text().replace(" ", "")
    phone.goto(f"/q/{code}/")
    return phone


def test_a_moodle_bank_is_played_by_six_phones_to_the_right_marks(open_page, make_user):
    room = Room(make_user)
    Question.objects.all().delete()
    teacher = open_page(room.teacher, "laptop")
    teacher.goto(f"/courses/{room.course.pk}/questions/import/")
    file = {"name": "bank.xml", "mimeType": "text/xml", "buffer": moodle_bank()}
    teacher.locator("input[type=file]").set_input_files(file)
    for _step in ("upload", "apply"):
        with teacher.expect_navigation():
            teacher.locator("main button.primary").click()
    teacher.goto(room.course.get_absolute_url())
    teacher.get_by_role("link", name="New poll").click()
    press(teacher, "Tick all or none")
    teacher.get_by_role("radio", name="Right answers").check()
    press(teacher, "Start the poll")
    projector = open_projector(teacher)
    phones = [scan(open_page(room.users[name], plain_http=True), projector) for name in NAMES]
    ana, bea, carlos = phones[:3]
    expect(projector.locator(".counter b")).to_have_text("6")

    def ask(text, kind, *said):
        press(teacher, re.compile("^Ask the"))
        vote(text, kind, *said)

    def vote(text, kind, *said):
        for phone, own in zip(phones, said, strict=False):
            shows(phone, text)
            give(phone, kind, own)
        shows(teacher, f"{len(said)} of 6 have answered")

    ask("capital of Peru", "tap", "Quito", "Quito", "Quito", "Cusco", "Lima", "Lima")
    assert projector.locator(".picture img").evaluate("img => img.naturalWidth") == 1200
    expect(projector.locator(".bars")).to_have_count(0)
    ana.reload()
    expect(ana.get_by_role("button", name="Quito")).to_have_attribute("aria-pressed", "true")
    give(ana, "tap", "Cusco")
    press(teacher, "Discuss and ask again")
    vote("answer again", "tap", "Lima", "Lima", "Quito", "Lima", "Lima", "Lima")
    press(teacher, "Show the key")
    expect(projector.locator(".bars .right")).to_contain_text(re.compile("Lima.*33%.*83%"))
    shows(projector, "Pizarro founded it")
    projector.emulate_media(reduced_motion="reduce")
    projector.reload()
    expect(projector.locator(".board")).to_have_css("--fit", re.compile(r"^(1|0\.[7-9])"))
    shows(carlos, "That is not right")
    for page in (teacher, projector, carlos):
        assert_accessible(page)

    ask("Which are gases", "ticks", "Neon Argon", "Neon", "Neon Iron")
    press(teacher, "Show the key")
    ask("Name the ion", "typed", "Nitrate", "nitrtae", "a rude word")
    press(teacher, "Show the key")
    shows(projector, "Other answers")
    expect(projector.locator("main")).not_to_contain_text("rude")
    press(teacher, "Accept “nitrtae”")
    shows(bea, "That is right")
    ask("What is", "typed", "3,14", "3", "3")
    press(teacher, "Show the key")
    right, wrong = "Spain=Madrid France=Paris Italy=Rome", "Spain=Madrid France=Rome Italy=Paris"
    ask("Match the capitals", "pairs", right, wrong)
    press(teacher, "Show the key")
    ask("From the Sun", "order", "Mercury Venus Earth", "Venus Mercury Earth")
    press(teacher, "Show the key")
    ask("One word", "typed", "fun", "Fun", "a rude word", "hard")
    press(teacher, re.compile("Hold back.*a rude word"))
    press(teacher, "Let these through (2)")
    press(teacher, "Close it and show the spread")
    expect(projector.locator(".work li")).to_have_count(2)

    press(teacher, "Make up a question")
    teacher.get_by_role("dialog").get_by_role("radio", name="Opinion").check()
    teacher.get_by_role("textbox", name="Question").fill("How was the pace?")
    teacher.get_by_label("Answer on a scale").check()
    teacher.get_by_role("dialog").get_by_label("Anonymous").check()
    press(teacher, "Ask it")
    vote("How was the pace", "tap", "2", "4", "4", "5")
    ana.reload()
    give(ana, "tap", "3")
    press(teacher, "Close it and show the spread")
    shows(projector, "Mean: 4")
    press(teacher, "End the poll")
    press(teacher, "End it now")
    shows(ana, "The poll is over")

    teacher.get_by_role("link", name="See the results").click()
    press(teacher, "Change the key (4)")
    teacher.get_by_role("dialog").get_by_role("textbox").fill("3")
    press(teacher, "Save the key")
    shows(teacher, "Right answer: 3 ±")
    assert_accessible(teacher)
    room.poll = Poll.objects.get()
    # Of six scored questions, Bea has 1 + 1/2 + 1 + 1 + 1/3 + 1/3.
    expected = {"Ana": 8.33, "Bea": 6.94, "Carlos": 1.67, "Dani": 1.67, "Eva": 1.67, "Fran": 1.67}
    assert room.stored_marks() == expected
    bea.get_by_role("link", name="See my answers").click()
    shows(bea, "= 6.94")


def test_guests_answer_a_question_made_up_on_the_spot_with_no_roster(open_page, make_user):
    course = Course.objects.create(name="Open day")
    course.teachers.add(owner := make_user("teacher", role=Role.TEACHER))
    teacher = open_page(owner, "laptop")
    teacher.goto(course.get_absolute_url())

    press(teacher, "Ask a question now")
    teacher.get_by_role("textbox", name="Question").fill("Which door?")
    press(teacher, "Ask it")

    projector = open_projector(teacher)
    for nickname, letter in (("Zoe", "A"), ("<b>Max</b>", "C")):
        phone = scan(open_page(plain_http=True), projector)
        phone.get_by_label("Your nickname").fill(nickname)
        press(phone, "Join as a guest")
        shows(phone, "Which door?")
        phone.get_by_role("button", name=letter).click()
        shows(phone, "Saved")
    phone.reload()
    shows(phone, "Saved")
    assert_accessible(phone)
    projector.keyboard.press("PageDown")
    expect(projector.locator(".bars li")).to_contain_text(["50%", "0%", "50%", "0%"])
    expect(teacher.locator(".register")).to_contain_text("<b>Max</b>")
    press(teacher, "End the poll")
    press(teacher, "End it now")
    shows(phone, "The poll is over")
