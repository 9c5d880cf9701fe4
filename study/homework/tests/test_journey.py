"""Between classes, in Chromium."""

import pytest
from playwright.sync_api import expect

from classroom.activities.models import Activity
from live import jobs
from polls.tests.room import Room
from quiz.marks.services import closing
from quiz.tests.classroom import Classroom
from quiz.tests.hall import EVA
from testing.browser import assert_accessible, press

pytestmark = pytest.mark.browser


def link(page, name):
    page.get_by_role("link", name=name).first.click()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def accepting(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def test_a_miss_comes_back_and_homework_survives_a_tunnel_and_two_devices(open_page, make_user):
    room = Room(make_user)
    room.course.topics.update(is_open=True)
    room.start("choice").do("ask").answers(Ana="Quito", Bea="Quito", Eva="Lima").do("reveal").do(
        "end"
    )
    jobs.hurry()
    teacher = accepting(open_page(room.teacher, "laptop"))
    teacher.goto(room.course.get_absolute_url())
    shows(teacher, "2 of 3 missed it")
    assert_accessible(teacher)

    phone = accepting(open_page(room.users["Ana"], plain_http=True))
    phone.goto("/")
    shows(phone, "1 to review")
    press(phone, "Practise now")
    press(phone, "Lima")
    shows(phone, "Pizarro founded it")
    assert_accessible(phone)
    link(teacher, "See everyone's progress")
    expect(teacher.get_by_role("row", name="Ana").locator("td")).to_contain_text(["0%", "1", "1"])

    press(teacher, "New homework")
    expect(teacher.get_by_label("capital of Peru")).to_be_checked()
    for text in ("Name the ion", "Which are prime"):
        teacher.get_by_label(text).check()
    press(teacher, "Set the homework")
    shows(teacher, "Not started")

    phone.goto("/")
    link(phone, "Homework 1")
    press(phone, "Start")
    press(phone, "Lima")
    expect(phone.locator(".saving")).to_contain_text("Saved")
    phone.context.set_offline(True)
    press(phone, "Next question")
    phone.get_by_role("checkbox", name="2").check()
    phone.get_by_role("checkbox", name="3").check()
    shows(phone, "No connection. 1 answer is kept")
    assert_accessible(phone)
    teacher.reload()
    expect(teacher.get_by_role("row", name="Ana")).to_contain_text("1 / 3")
    address = phone.url
    phone.goto("about:blank")
    phone.context.set_offline(False)
    with phone.expect_response(lambda reply: reply.request.method == "PUT" and reply.ok):
        phone.goto(address)

    laptop = accepting(open_page(room.users["Ana"], "laptop"))
    laptop.goto("/")
    link(laptop, "Homework 1")
    press(laptop, "Carry on")
    shows(laptop, "Question 3 of 3")
    laptop.get_by_role("textbox").fill("nitrtao")
    press(laptop, "Hand it in")
    shows(laptop, "Handed in")
    expect(laptop.locator("main")).not_to_contain_text("Pizarro")
    press(phone, "Previous question")
    phone.get_by_role("checkbox", name="2").uncheck()
    shows(phone, "This attempt has been handed in.")

    teacher.reload()
    expect(teacher.get_by_role("row", name="Ana")).to_contain_text("6.67")
    assert_accessible(teacher)
    press(teacher, "Accept")
    press(teacher, "Close it now")
    expect(teacher.get_by_role("row", name="Bea")).to_contain_text("Not handed in")
    phone.reload()
    shows(phone, "10 / 10")
    shows(phone, "Pizarro founded it")
    phone.goto("/")
    shows(phone, "A new mark")
    assert_accessible(phone)


def test_a_student_makes_up_a_missed_quiz(open_page, make_user, monkeypatch):
    with monkeypatch.context() as patch:
        room = Classroom(make_user, patch)
        absent = room.course.places.create(name="Zoe", group=0, user=make_user("zoe"))
        room.start().begin().send({"type": "tick", "seat": 8, "present": False})
        room.turn(EVA)
        term = room.quiz.turns.get().term.text
        closing.close(quiz=room.quiz, teacher=room.teacher)
    teacher = accepting(open_page(room.teacher, "laptop"))
    teacher.goto(f"/courses/{room.course.pk}/marks/columns/{Activity.objects.get().column_id}/")
    press(teacher, "Set a make-up")
    shows(teacher, "It is for: Zoe")
    press(teacher, "Set the homework")
    shows(teacher, "Not started")

    phone = accepting(open_page(absent.user))
    phone.goto("/")
    link(phone, "Make-up: Quiz 1")
    press(phone, "Start")
    phone.get_by_role("textbox").fill(term)
    press(phone, "Hand it in")
    shows(phone, "Handed in")
    press(teacher, "Close it now")
    shows(teacher, "Closed")

    phone.goto(f"/courses/{room.course.pk}/my-marks/")
    shows(phone, "Made up")
    expect(phone.get_by_role("row", name="Course mark 10.00")).to_be_visible()
