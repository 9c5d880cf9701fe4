"""Plays ¡Toma 6! through the API. Rewrite `choose_card` to make it your own.

RECREO_TOKEN=… python take6_player.py http://localhost:8000 [TABLE]
"""

import json
import os
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen

HEADERS = {"Authorization": f"Token {os.environ['RECREO_TOKEN']}"}
HEADERS["Content-Type"] = "application/json"


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(f"{sys.argv[1]}/api/v1/{path}", data, HEADERS)) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        error = json.load(refusal)
        if error["code"] != "turn_passed":  # Too late is not fatal: look at the table again.
            sys.exit(error["detail"])
        return call(path.removesuffix("actions/"))


def act(table_id, action):
    return call(f"tables/{table_id}/actions/", {**action, "id": str(uuid.uuid4())})


def choose_card(view):
    """The card nearest above the end of a row that still has room."""
    ends = [row[-1] for row in view["rows"] if len(row) < 5]
    return min(view["hand"], key=lambda card: min([card - e for e in ends if e < card] or [104]))


if len(sys.argv) > 2:
    table = act(sys.argv[2], {"type": "join"})
else:
    table = call("tables/", {"game": "take6"})
    act(table["id"], {"type": "add_bot", "bot": "greedy"})
    table = act(table["id"], {"type": "start"})

while table["status"] != "finished":
    view, legal = table["view"], table["legal"]
    if rows := [action for action in legal if action["type"] == "take_row"]:
        costs = [sum(view["bulls"][card] for card in row) for row in view["rows"]]
        table = act(table["id"], min(rows, key=lambda action: costs[action["row"]]))
    elif view.get("phase") == "picking" and view["pick"] is None:
        picks = {action.get("card"): action for action in legal}
        table = act(table["id"], picks[choose_card(view)])
    else:
        time.sleep(0.1)
        table = call(f"tables/{table['id']}/")
print("Bulls by seat:", table["view"].get("totals"), "- mine is seat", table["seat"])
