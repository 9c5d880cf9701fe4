"""The server's half. A double click in a browser is in test_double_taps.py."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client, RequestFactory
from django.urls import reverse

from accounts import once, tokens
from accounts.courses.models import Course, Upload
from accounts.models import Role, Submission, User
from accounts.moderation.models import Kind
from documents.writing.downloads import download
from quiz.marks.tests.classroom import Classroom
from tables.models import Table
from testing.races import at_once

PASSWORD = "correct horse battery"
POSTED_FORM = re.compile(r'<form[^>]*method="post".*?</form>', re.DOTALL | re.IGNORECASE)


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def twin_of(client):
    """The same browser, before it has had any answer."""
    twin = browser_of()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def drawn(client, address, **values):
    """What a form of that page would send."""
    hidden = r'name="(csrfmiddlewaretoken|once)" value="(\w+)"'
    return dict(re.findall(hidden, client.get(address).text)) | values


@pytest.fixture
def teacher(make_user):
    return browser_of(make_user("marta", role=Role.TEACHER))


def new_course(client, **values):
    return drawn(client, reverse("courses:new"), **{"name": "Networks"} | values)


def test_every_form_that_posts_has_the_tag_that_guards_it():
    pages = [
        path
        for folder in {"templates", *(app.split(".")[0] for app in settings.RECREO_APPS)}
        for path in Path(settings.CODE_DIR, folder).rglob("*.html")
    ]
    forms = [(path, form) for path in pages for form in POSTED_FORM.findall(path.read_text())]

    assert len(forms) > 50
    assert [path for path, form in forms if "{% csrf_token %}" not in form] == []


def test_each_form_has_a_name_of_its_own_on_djangos_staff_pages_too(make_user):
    page = browser_of(make_user("root", role=Role.ADMIN)).get("/admin/shop/item/add/").text

    names = [re.search(r'name="once" value="(\w+)"', form)[1] for form in POSTED_FORM.findall(page)]

    assert len(set(names)) == len(names) == 2


def test_a_sanction_sent_twice_bans_once(make_user):
    rude, moderator = make_user("rude"), browser_of(make_user("mod", role=Role.MODERATOR))
    address = f"/admin/accounts/user/{rude.pk}/do/sanction/"
    form = drawn(
        moderator, f"/admin/accounts/user/{rude.pk}/change/", kind=Kind.BAN, reason="Insults"
    )

    first, second = moderator.post(address, form), moderator.post(address, form)

    assert rude.sanctions.count() == 1
    assert second.url == first.url


@pytest.mark.django_db(transaction=True)
def test_insights_sent_four_times_at_once_starts_one_quiz(make_user):
    room = Classroom(make_user)
    client, address = browser_of(room.teacher), reverse("marks:insights", args=[room.course.pk])
    form = drawn(client, address, term=[term.pk for term in room.terms])

    replies = at_once(*[lambda: twin_of(client).post(address, form)] * 4)

    quiz = room.course.quizzes.get()
    assert {reply.url for reply in replies} == {
        reverse("quiz:live", args=[room.course.pk, quiz.pk])
    }


def test_the_repeat_signs_in_a_browser_that_dropped_the_first_answer(db):
    client = browser_of()
    form = drawn(client, "/register/", username="ana", password=PASSWORD)
    impatient = twin_of(client)

    first = client.post("/register/", form)

    assert impatient.post("/register/", form).url == first.url
    assert impatient.get("/api/v1/me/").json()["username"] == "ana"
    assert client.post("/register/", form).url == first.url


def test_a_secret_is_shown_again_to_its_owner_alone_and_is_not_stored_in_the_clear(make_user):
    ana = make_user("ana")
    client, address = browser_of(ana), reverse("accounts:tokens")
    form = drawn(client, address)

    first, second = client.post(address, form), client.post(address, form)

    assert tokens.of(ana).count() == 1
    assert second.content == first.content
    assert b"<html" not in bytes(Submission.objects.get().outcome)
    client.post(reverse("accounts:sign_out"), drawn(client, address))
    assert client.post(address, form).url.startswith("/sign-in/")


def test_a_form_with_no_name_or_drawn_again_acts_again(teacher):
    unnamed = new_course(teacher)
    del unnamed["once"]

    for form in (unnamed, unnamed, new_course(teacher), new_course(teacher)):
        teacher.post(reverse("courses:new"), form)

    assert Course.objects.count() == 4


def test_other_values_act_and_so_does_going_back_to_the_first(teacher):
    address = reverse("accounts:profile")
    form = drawn(teacher, address, username="marta")

    for name in ("Marta", "Marta Gil", "Marta"):
        teacher.post(address, form | {"display_name": name})
        assert User.objects.get().display_name == name


def test_a_file_is_told_from_another_by_its_content(make_user):
    room = Classroom(make_user)
    client, address = browser_of(room.teacher), reverse("terms:import", args=[room.course.pk])
    form = drawn(client, address)

    def upload(text):
        file = SimpleUploadedFile("terms.csv", f"term,description\n{text}".encode())
        return client.post(address, form | {"file": file}).url

    assert upload("hub,Repeats") == upload("hub,Repeats") != upload("hub,Listens")
    assert bytes(Upload.objects.latest("pk").content).endswith(b"Listens")


def test_a_refused_form_can_be_sent_again_once_the_cause_is_gone(make_user):
    room = Classroom(make_user)
    client, address = browser_of(room.teacher), reverse("marks:insights", args=[room.course.pk])
    form = drawn(client, address, term=room.terms[0].pk)

    for archived, quizzes in ((True, 0), (False, 1)):
        Course.objects.update(archived=archived)
        client.post(address, form, headers={"Referer": f"http://testserver{address}"})
        assert room.course.quizzes.count() == quizzes


def test_a_download_is_made_afresh_even_if_it_writes(db):
    def export(request):
        return download(str(Course.objects.create(name="A").pk).encode(), "marks", "csv")

    first, second = (once.Once(export)(RequestFactory().post("/", {"once": "a"})) for _ in "12")

    assert first.content != second.content


def test_a_form_whose_server_died_half_way_is_not_run_blindly(teacher):
    form = new_course(teacher)
    teacher.post(reverse("courses:new"), form)
    Submission.objects.update(outcome=None, at=F("at") - once.PATIENCE)

    reply = teacher.post(reverse("courses:new"), form)

    assert (reply.status_code, Course.objects.count()) == (409, 1)
    assert "already sent" in reply.text


def test_old_submissions_are_forgotten(teacher):
    teacher.post(reverse("courses:new"), new_course(teacher))
    Submission.objects.update(at=F("at") - once.KEPT - timedelta(seconds=1))
    teacher.post(reverse("courses:new"), new_course(teacher))

    once.forget_expired()

    assert Submission.objects.count() == 1


def test_the_api_takes_a_key_from_each_caller(make_user, client):
    ana, bea = (tokens.issue(make_user(name))[1] for name in ("ana", "bea"))

    def open_table(token, key):
        headers = {"Authorization": f"Token {token}", "Idempotency-Key": key}
        reply = client.post(
            "/api/v1/tables/", {"game": "take6"}, content_type="application/json", headers=headers
        )
        return reply.status_code, reply.json()["id"]

    assert open_table(ana, "1") == open_table(ana, "1") != open_table(bea, "1")
    assert Table.objects.count() == 2


def test_two_processes_that_get_one_form_at_once_act_once(start_site, teacher):
    sites = [start_site(), start_site()]
    body = urlencode(new_course(teacher)).encode()
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in teacher.cookies.items())

    def post(site):
        with urlopen(Request(site.url + reverse("courses:new"), body, {"Cookie": cookies})) as page:
            return page.url.removeprefix(site.url)

    with ThreadPoolExecutor() as pool:
        landed_on = set(pool.map(post, sites * 3))

    assert len(landed_on) == Course.objects.count() == 1
