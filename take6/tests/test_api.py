"""Programs play over real HTTP, with tokens."""

import json
import random
import time
import uuid
from urllib.request import Request, urlopen

import pytest
from knox.models import AuthToken

from tables import audit, engine, history, snapshots
from tables.models import Table
from tables.services import open_table


def token_of(user):
    return AuthToken.objects.create(user)[1]


def act(table, user, **action):
    return engine.act(table.pk, user, {"id": str(uuid.uuid4()), **action})


def test_a_program_that_only_picks_from_legal_finishes_a_game(site, make_user):
    headers = {"Authorization": f"Token {token_of(make_user('ana'))}"}
    headers["Content-Type"] = "application/json"

    def call(path, body=None):
        data = body and json.dumps(body).encode()
        with urlopen(Request(f"{site.url}/api/v1/{path}", data, headers)) as reply:
            return json.load(reply)

    chance = random.Random(1)
    table = call("tables/", {"game": "take6"})
    path = f"tables/{table['id']}/"
    while table["status"] != "finished":
        if table["legal"]:
            action = {**chance.choice(table["legal"]), "id": str(uuid.uuid4())}
            table = call(f"{path}actions/", action)
        else:
            time.sleep(0.02)
            table = call(path)

    assert max(table["view"]["totals"]) >= 66
    saved = Table.objects.get()
    assert [*history.steps(saved)][-1].state == snapshots.of(saved).state
    assert not audit.run().problems
    costliest = call(f"take6/{saved.pk}/review/")["costliest"]
    assert {costliest["card"], costliest["strong_card"]} <= {c["card"] for c in costliest["hand"]}


def test_only_those_who_played_a_finished_game_get_its_review(client, make_user):
    ana, bea, eva = map(make_user, ("ana", "bea", "eva"))
    table = open_table(game="take6", host=ana, options={"single_round": True})
    act(table, bea, type="join")
    snapshot = act(table, ana, type="start")

    def review(user, table_id=table.pk):
        client.force_login(user)
        return client.get(f"/api/v1/take6/{table_id}/review/")

    assert review(ana).json()["code"] == "not_finished"
    while awaited := snapshot.awaited():
        seat, state = awaited[0].number, snapshot.state
        if state.phase == "choosing":
            snapshot = act(table, (ana, bea)[seat], type="take_row", row=0)
        else:
            snapshot = act(table, (ana, bea)[seat], type="pick", card=state.hands[seat][0])

    assert [review(user).status_code for user in (ana, bea, eva)] == [200, 200, 403]
    assert review(ana, table.pk + 1).status_code == 404


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"limit": "66"}, {"pick_seconds": 301}, {"experts": 1}, {"limt": 5}]
)
def test_bad_options_are_refused_by_name(client, make_user, options):
    client.force_login(make_user("ana"))

    reply = client.post(
        "/api/v1/tables/", {"game": "take6", "options": options}, content_type="application/json"
    )

    assert reply.status_code == 400
    assert next(iter(options)) in reply.json()["detail"]
    assert not Table.objects.exists()
