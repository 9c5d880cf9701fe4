import json

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.models import User
from polls import guests
from polls.services import planning
from polls.tests.room import Room, refused


def scan_and_join(room, nickname, phone=None):
    phone = phone or Client()
    page = phone.get(f"/q/{room.code}/").url
    return phone, phone.post(page, {"nickname": nickname}, follow=True)


def test_a_guest_needs_the_code_and_a_nickname_of_their_own_and_gets_no_account(room):
    room.open("choice", guests=True)
    page, accounts = f"/guest/{room.poll.table_id}/", User.objects.count()
    assert Client().post(page, {"nickname": "Zoe"}).url == "/q/"

    phone, shown = scan_and_join(room, " Zoe ")

    assert "/ws/guests/" in shown.text
    assert "nickname already" in scan_and_join(room, "zoé")[1].text
    assert (room.projector["present"], room.projector["names"]) == (1, {})
    assert User.objects.count() == accounts
    assert phone.get(f"/api/v1/tables/{room.poll.table_id}/").status_code == 401


def test_without_the_option_a_stranger_is_sent_to_join_the_course(room):
    room.open("choice")

    assert Client().get(f"/q/{room.code}/").url.startswith("/join/")
    with refused("no_guests"):
        guests.join(poll=room.poll, nickname="Zoe")


def test_one_switch_keeps_guests_out(room, monkeypatch):
    phone, _shown = scan_and_join(room.open("choice", guests=True), "Zoe")

    monkeypatch.setattr(guests, "may_come_to", lambda course: False)

    assert phone.get(f"/guest/{room.poll.table_id}/").url == "/q/"
    with refused("no_guests"):
        room.open("choice", guests=True)


def test_guests_are_limited_in_number_and_in_pace(room, monkeypatch):
    phone = Client()
    for _ in range(guests.JOINS_FROM_A_BROWSER.times):
        scan_and_join(room.open(guests=True), "Zoe", phone)
    assert "Too many tries" in scan_and_join(room.open(guests=True), "Zoe", phone)[1].text

    monkeypatch.setattr(guests, "MOST_GUESTS", 1)
    guests.join(poll=room.poll, nickname="Zoe")
    with refused("poll_full"):
        guests.join(poll=room.poll, nickname="Max")


def test_a_poll_with_only_guests_can_be_deleted_after_its_end(room):
    room.course.places.all().delete()
    guests.join(poll=room.open("choice", guests=True).poll, nickname="Zoe")
    room.do("ask").do("end")

    planning.delete_poll(poll=room.poll, teacher=room.teacher)

    assert not room.course.activities.exists()


def test_a_program_answers_as_a_guest_at_that_poll_alone(site, make_user):
    room = Room(make_user).open("text", guests=True)
    other, body = room.poll.table_id, {"nickname": "Zoe"}
    room.open("text", guests=True).do("ask")
    joined = Client().post("/api/v1/poll-guests/", {**body, "code": room.code}, "application/json")
    headers = {"Authorization": f"Token {joined.json()['token']}"}

    def socket(path):
        return connect(f"ws://127.0.0.1:{site.port}{path}", additional_headers=headers, proxy=None)

    with socket(f"{joined.json()['socket']}?screen=console") as wire:
        assert "key" not in json.loads(wire.recv())["view"]
        for kind, text in (("answer", {"text": "nitrato"}), ("reveal", {})):
            wire.send(json.dumps({"id": kind, "type": kind, **text}))
            while (reply := json.loads(wire.recv()))["type"] != "reply":
                continue
            assert reply["ok"] == (kind == "answer")
    for path in (f"/ws/guests/{other}/", f"/ws/tables/{room.poll.table_id}/", "/ws/site/"):
        with pytest.raises(InvalidStatus):
            socket(path)
    assert [(line.name, line.score) for line in room.results.guests] == [("Zoe", 1)]
