import time

import pytest
from playwright.sync_api import expect

from accounts.courses.models import Place
from accounts.courses.services import courses, places
from quiz.tests.classroom import Classroom
from quiz.tests.hall import HUGO
from quiz.tests.pages import heading
from testing.browser import press

pytestmark = pytest.mark.browser


def test_a_signed_out_student_with_no_group_gets_from_the_scan_into_the_quiz(
    site, open_page, make_user, monkeypatch
):
    room = Classroom(make_user, monkeypatch)
    Place.objects.filter(name="Hugo").update(group=None)
    hugo = room.start().students[HUGO]
    hugo.set_password("a long walk home")
    hugo.save()
    courses.change(course=room.course, teacher=room.teacher, enrolment_open=False)
    phone = open_page(plain_http=True)
    room.now = int(time.time() * 1000)  # The server's clock has gone on.

    phone.goto(f"/q/{room.code}/")
    phone.get_by_label("Username, DNI or e-mail").fill("hugo")
    phone.get_by_label("Password").fill("a long walk home")
    press(phone, "Sign in")
    heading(phone, "You have no group yet")

    places.change(place=room.places[HUGO], teacher=room.teacher, group=1)

    heading(phone, "You are in")
    expect(phone.get_by_text("Group 1").first).to_be_visible()
