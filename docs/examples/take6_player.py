"""Plays ¡Toma 6! through the API. Rewrite `choose_card` to make it your own.

RECREO_TOKEN=… python take6_player.py http://localhost:8000 [TABLE | league | tournament N]
"""

import json
import os
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SITE, *MODE = sys.argv[1:]
HEADERS = {"Authorization": f"Token {os.environ['RECREO_TOKEN']}"}
HEADERS["Content-Type"] = "application/json"
# The table has moved on, which is not fatal: look at it again.
TOO_LATE = ("turn_passed", "table_finished", "not_your_turn")


def choose_card(view):
    """The card nearest above the end of a row that still has room."""
    ends = [row[-1] for row in view["rows"] if len(row) < 5]
    return min(view["hand"], key=lambda card: min([card - e for e in ends if e < card] or [104]))


def choose_row(view):
    return min(range(4), key=lambda row: sum(view["bulls"][card] for card in view["rows"][row]))


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(Request(f"{SITE}/api/v1/{path}", data, HEADERS), timeout=30) as reply:
                return json.load(reply)
        except HTTPError as refusal:
            if refusal.code < 500:
                error = json.load(refusal)
                if error["code"] not in TOO_LATE:
                    sys.exit(error["detail"])
                return call(path.removesuffix("actions/"))
        except (OSError, HTTPException) as trouble:
            print("Trying again:", trouble, file=sys.stderr)
        time.sleep(1)  # An action's id makes it safe to send again.


def act(table_id, action):
    return call(f"tables/{table_id}/actions/", {**action, "id": str(uuid.uuid4())})


def play(table):
    while table["status"] != "finished":
        legal = {action["type"]: action for action in table["legal"]}
        if "join" in legal:  # We were late, and have lost the seat to a house bot.
            table = act(table["id"], legal["join"])
        elif "take_row" in legal:
            table = act(table["id"], {**legal["take_row"], "row": choose_row(table["view"])})
        elif "pick" in legal:
            table = act(table["id"], {**legal["pick"], "card": choose_card(table["view"])})
        else:
            time.sleep(0.1)
            table = call(f"tables/{table['id']}/")
    view = table["view"]
    print("Bulls by seat:", view.get("totals"), "- mine is seat", view.get("seat"), flush=True)


if not MODE:
    table = call("tables/", {"game": "take6"})
    act(table["id"], {"type": "add_bot", "bot": "greedy"})
    play(act(table["id"], {"type": "start"}))
elif MODE[0].isdigit():
    play(act(MODE[0], {"type": "join"}))
else:
    if MODE[0] == "tournament":
        call(f"tournaments/{MODE[1]}/enter/", {})
    print("Waiting to be seated. Stop with Ctrl-C.", flush=True)
    while True:
        seated = [each for each in call("tables/mine/") if each["status"] == "playing"]
        if seated:
            play(call(f"tables/{seated[0]['id']}/"))
        else:
            time.sleep(0.3)
