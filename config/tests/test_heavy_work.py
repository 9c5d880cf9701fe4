"""Heavy work and jobs, on a real server."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes

import psutil
import pytest
import requests
from django.conf import settings
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from playwright.sync_api import expect

from accounts import tokens
from classroom.terms.sample import make_sample_course
from live import jobs
from modulopoly import services as editions
from modulopoly import standard
from quiz.services import start_quiz
from testing.browser import session_cookie

PATIENCE_SECONDS = 120


@pytest.fixture
def teacher(make_user):
    return make_user("teacher", role="teacher")


def get(site, path, token=None):
    headers = {"Authorization": f"Token {token}"} if token else {}
    return requests.get(site.url + path, headers=headers, timeout=PATIENCE_SECONDS)


def workers_of(site):
    children = psutil.Process(site.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
def test_a_crowd_that_waits_for_heavy_work_holds_up_no_page(start_site, teacher, make_user, server):
    course = make_sample_course(teacher)
    course.topics.update(is_open=True)
    edition = editions.create(course=course, teacher=teacher, whole=standard.edition("en"))
    keys, sessions = [], []
    for place in course.places.all()[:12]:
        place.user = make_user(f"student{place.pk}")
        place.save()
        keys.append(tokens.issue(place.user)[1])
        sessions.append({settings.SESSION_COOKIE_NAME: session_cookie(place.user)})
    site = start_site("--server", server)
    assert not workers_of(site)

    with ThreadPoolExecutor(20) as threads:
        schemas = [threads.submit(get, site, "/api/v1/schema/") for _ in range(8)]
        assert {each.result().status_code for each in schemas} == {200}
        [worker] = workers_of(site)
        worker.suspend()
        try:
            path = f"/api/v1/courses/{course.pk}/terms/cards/"
            cards = [threads.submit(get, site, path, key) for key in keys]
            address = site.url + edition.get_absolute_url()
            pages = [threads.submit(requests.get, address, cookies=each) for each in sessions[:8]]
            for key in keys:
                assert get(site, "/api/v1/me/", key).ok
                assert get(site, "/healthz").ok
            assert not any(each.done() for each in cards)
        finally:
            worker.resume()
        [pdf] = {each.result().content for each in cards}
        assert {each.result().url for each in pages if each.result().ok} == {address}

    assert pdf.startswith(b"%PDF")
    workers = workers_of(site)
    assert worker in workers
    site.kill()
    _gone, left = psutil.wait_procs(workers, 5)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def test_repeats_that_wait_for_a_slow_first_leave_their_sender_room(site, teacher):
    course, token = make_sample_course(teacher), tokens.issue(teacher)[1]
    address = f"{site.url}/api/v1/courses/{course.pk}/places/import/"
    sent = {"text": "DNI,Name\n00000010X,Ana Nueva", "apply": True}
    headers = {"Authorization": f"Token {token}", "Idempotency-Key": "1"}
    get(site, "/api/v1/schema/")
    [worker] = workers_of(site)

    with ThreadPoolExecutor(8) as threads:
        worker.suspend()
        try:
            tries = [
                threads.submit(requests.post, address, json=sent, headers=headers) for _ in range(8)
            ]
            for _ in range(10):
                assert get(site, "/api/v1/me/", token).ok
        finally:
            worker.resume()

        assert [each.result().json().get("saved") for each in tries] == [True] * 8


def test_lists_workbooks_and_boxes_come_through_another_process(site, teacher):
    course = make_sample_course(teacher)
    edition = editions.create(course=course, teacher=teacher, whole=standard.edition("en"))
    token, at = tokens.issue(teacher)[1], f"/api/v1/courses/{course.pk}"

    def post(path, content, **fields):
        files, headers = {"file": ("list.csv", content)}, {"Authorization": f"Token {token}"}
        return requests.post(site.url + at + path, fields, files=files, headers=headers)

    assert post("/places/import/", "DNI,Name\n00000010X,Ana Nueva", apply=True).json()["saved"]
    assert post("/terms/import/", "Term,Topic,Description\nOre,New,A rock", apply=True).ok
    assert post("/places/import/", "x,y\n1,2\n3,4").json()["code"] == "ambiguous_columns"
    assert "Ana Nueva" in get(site, f"{at}/gradebook/download/csv/", token).text
    quiz = start_quiz(course=course, teacher=teacher)
    quiz.participants.update(present=True)
    filled = post(f"/quizzes/{quiz.pk}/marks/template/", "DNI,Mark\n00000010X,\n")
    assert filled.text.splitlines() == ["DNI,Mark", "00000010X,0.00"]
    box = get(site, f"{at}/modulopoly/editions/{edition.pk}/box/", token)
    assert box.content.startswith(b"%PDF")
    assert course.topics.get(name="New").terms.get().text == "Ore"


def test_the_page_shows_progress_until_the_file_comes(site, open_page, teacher):
    course = make_sample_course(teacher)
    get(site, "/api/v1/schema/")
    [worker] = workers_of(site)
    page = open_page(teacher)
    page.goto(f"/courses/{course.pk}/terms/")
    worker.suspend()
    try:
        # Playwright will not look at a page that is on its way to another.
        page.evaluate("() => void fetch(document.querySelector('a[href$=\"cards/\"]').href)")
        expect(page.locator("#progress")).to_contain_text("Getting it ready")
        expect(page.locator("#progress")).to_be_visible()
    finally:
        worker.resume()

    expect(page.locator("#progress")).to_be_hidden()


def receive_mail(listener, *, acknowledge):
    """Speaks just enough SMTP. Gives the message and its connection."""
    wire = listener.accept()[0]
    lines = wire.makefile("rb")
    wire.sendall(b"220 ready\r\n")
    while not lines.readline().upper().startswith(b"DATA"):
        wire.sendall(b"250 ok\r\n")
    wire.sendall(b"354 go on\r\n")
    message = message_from_bytes(b"".join(iter(lines.readline, b".\r\n")))
    if acknowledge:
        wire.sendall(b"250 ok\r\n221 bye\r\n")
    return message, wire


def test_a_mail_that_is_cut_off_by_a_crash_goes_out_after_the_restart(start_site, make_user):
    make_user("ana", email="ana@example.org")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE_SECONDS)
        site = start_site(RECREO_EMAIL_URL=f"smtp://127.0.0.1:{listener.getsockname()[1]}")
        form = {"email": "ana@example.org", "csrfmiddlewaretoken": "a" * 32}
        requests.post(f"{site.url}/sign-in/forgot/", form, cookies={"csrftoken": "a" * 32})
        first, cut_off = receive_mail(listener, acknowledge=False)
        site.kill()
        cut_off.close()
        assert "/reset/" not in str(DBTaskResult.objects.get().args_kwargs)

        DBTaskResult.objects.update(started_at=timezone.now() - jobs.ABANDONED)
        site.start()
        second, wire = receive_mail(listener, acknowledge=True)
        with wire:
            while DBTaskResult.objects.exists():
                time.sleep(0.05)

    assert second["To"] == "ana@example.org"
    assert second["Message-ID"] == first["Message-ID"]
    assert "/reset/" in second.get_payload()
