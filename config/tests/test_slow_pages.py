"""Slow pages, on a real server, hold up neither a class nor the server's stopping."""

import signal
import socket
import time
import urllib.request

import pytest
from django.db import connection

from accounts import tokens
from config import asgi
from config.serving.servers import SERVERS
from live import database
from live.lines import Line
from quiz.tests.classroom import Classroom
from testing.browser import session_cookie
from testing.sockets import TableSocket

PATIENCE = 20


@pytest.fixture
def gate(tmp_path):
    (file := tmp_path / "gate").touch()
    return file


@pytest.fixture(params=list(SERVERS))
def site(request, start_site, gate):
    settings = "testing.settings_with_slow_page"
    return start_site(
        "--server", request.param, DJANGO_SETTINGS_MODULE=settings, SLOW_PAGE_GATE=str(gate)
    )


def open_slow_page(site, person):
    browser = socket.create_connection(("127.0.0.1", site.port))
    headers = f"Host: 127.0.0.1\r\nCookie: recreo_session={person}"
    browser.sendall(f"GET /slow/ HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    return browser


def wait_for_visits(gate, count):
    give_up = time.monotonic() + PATIENCE
    while len(gate.read_text()) < count:
        assert time.monotonic() < give_up
        time.sleep(0.02)


def status(site, path, user, body=None):
    headers = {"Cookie": f"recreo_session={session_cookie(user)}"}
    if body:
        headers = {
            "Authorization": f"Token {tokens.issue(user)[1]}",
            "Content-Type": "application/json",
        }
    request = urllib.request.Request(site.url + path, body, headers)
    with urllib.request.urlopen(request, timeout=PATIENCE) as answer:
        return answer.status


def test_a_class_goes_on_while_students_reload_a_slow_page(site, gate, make_user, monkeypatch):
    room = Classroom(make_user, monkeypatch).start()
    teacher, student, page = room.teacher, room.students[0], room.quiz.get_absolute_url()
    table, places = f"/api/v1/tables/{room.quiz.table_id}/", asgi.places_in_each_line()[Line.PAGES]
    for _ in range(4):
        browsers = [open_slow_page(site, f"student{number}") for number in range(12)]
        wait_for_visits(gate, places)
        time.sleep(0.1)
        for browser in browsers:
            browser.close()

    with TableSocket(site, room.quiz.table_id, teacher) as console:
        assert console.act({"type": "tick_everyone"})["ok"]
    assert status(site, f"{table}actions/", teacher, b'{"id": "1", "type": "draw"}') == 200
    for path in ("/healthz", page, f"{page}projector/", f"{room.api}code/", f"{room.api}door/"):
        assert status(site, path, teacher) == 200
    for path in ("/q/", page, table, "/words/es.js"):
        assert status(site, path, student) == 200
    assert len(gate.read_text()) == places

    gate.unlink()
    assert status(site, "/", student) == 200


def test_ctrl_c_stops_the_server_while_pages_load(site, gate):
    browsers = [open_slow_page(site, f"student{number}") for number in range(12)]
    wait_for_visits(gate, 2)

    site.process.send_signal(signal.SIGINT)

    assert site.process.wait(PATIENCE) == 0
    for browser in browsers:
        browser.close()


@pytest.mark.parametrize("connections", [16, 20, 23, 100])
def test_requests_leave_the_tables_their_connections(monkeypatch, connections):
    monkeypatch.setitem(connection.settings_dict, "OPTIONS", {"pool": {"max_size": connections}})

    assert sum(asgi.places_in_each_line().values()) + database.THREADS <= connections
