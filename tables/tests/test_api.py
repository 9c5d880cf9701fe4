import pytest
from rest_framework.test import APIClient

from accounts import tokens
from tables import chat, replays


@pytest.fixture
def api():
    def as_user(user):
        client = APIClient(headers={"Authorization": f"Token {tokens.issue(user)[1]}"})

        def call(path, body=None):
            url = path if path.startswith("http") else f"/api/v1/{path}"
            return client.get(url) if body is None else client.post(url, body, format="json")

        return call

    return as_user


def test_a_table_has_the_fixed_shape_and_is_listed(api, ana, bea):
    made = api(ana)("tables/", {"game": "take6"})

    assert made.status_code == 201
    assert made.json().keys() >= {"id", "game", "status", "version", "view", "legal"}
    assert made.json()["status"] == "waiting"
    listed = api(bea)("tables/").json()
    assert listed["next"] is None
    assert [
        (room["id"], room["seats_taken"], room["seats_free"]) for room in listed["results"]
    ] == [(made.json()["id"], 1, 9)]


@pytest.mark.parametrize(
    "body",
    [{}, {"game": "chess"}, {"game": "quiz"}, {"game": "take6", "options": {"limit": "many"}}],
)
def test_a_bad_table_is_refused(api, ana, body):
    answer = api(ana)("tables/", body)

    assert (answer.status_code, answer.json().keys()) == (400, {"code", "detail"})
    assert api(ana)("tables/").json()["results"] == []


def test_the_rules_refuse_with_409(api, open_table, ana, bea):
    path = f"tables/{open_table(ana, bea).pk}/actions/"

    answer = api(ana)(path, {"id": "a", "type": "pick", "number": 9})

    assert answer.status_code == 409
    assert answer.json() == {"code": "cannot_pick", "detail": "You cannot pick that now."}


def test_a_replay_comes_in_pages_and_only_after_the_end(api, open_table, ana, bea, monkeypatch):
    monkeypatch.setattr(replays, "PAGE", 2)
    table = open_table(ana, bea, rounds=1)
    table.act(ana, "pick", number=4)
    assert api(bea)(f"tables/{table.pk}/replay/").json()["code"] == "no_replay"
    table.act(bea, "pick", number=2)

    first = api(ana)(f"tables/{table.pk}/replay/").json()
    second = api(ana)(first["next"]).json()

    frames = first["results"] + second["results"]
    assert [(frame["view"]["own_pick"], frame["status"]) for frame in frames] == [
        (None, "playing"),
        (4, "playing"),
        (None, "finished"),
    ]
    assert second["next"] is None


def test_chat_keeps_text_as_typed_and_can_be_hidden(api, open_table, ana, bea):
    path = f"tables/{open_table(ana).pk}/chat/"
    said = [api(ana)(path, {"text": text}).json() for text in ("<b>hola</b> 🎲", "rude")]

    chat.hide(said[1]["id"])

    assert [(line["name"], line["text"]) for line in api(bea)(path).json()] == [
        ("ana", "<b>hola</b> 🎲")
    ]


def test_chat_is_limited_in_length_and_pace(api, open_table, ana):
    path, call = f"tables/{open_table(ana).pk}/chat/", api(ana)

    assert call(path, {"text": "x" * 301}).status_code == 400
    assert 429 in {call(path, {"text": "hi"}).status_code for _ in range(30)}
