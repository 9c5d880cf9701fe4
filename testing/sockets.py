"""A program at a table, over a real socket."""

import json
import secrets
import time

from websockets.sync.client import connect

from accounts import tokens

PATIENCE_SECONDS = 30


class TableSocket:
    def __init__(self, site, table_id, user, query="", **options):
        self.wire = connect(
            f"ws://127.0.0.1:{site.port}/ws/tables/{table_id}/{query}",
            additional_headers={"Authorization": f"Token {tokens.issue(user)[1]}"},
            open_timeout=PATIENCE_SECONDS,
            proxy=None,
            **options,
        ).__enter__()
        self.heard = []
        self.table = None
        self.until(lambda table: True)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.wire.close()

    def send(self, message):
        self.wire.send(json.dumps(message))

    def receive(self, timeout=PATIENCE_SECONDS):
        message = json.loads(self.wire.recv(timeout))
        self.heard.append(message)
        if message["type"] == "table":
            self.table = message
        return message

    def next_of(self, kind):
        while (message := self.receive())["type"] != kind:
            pass
        return message

    def act(self, action):
        """Gives the server's reply."""
        self.send({"id": secrets.token_hex(6), **action})
        return self.next_of("reply")

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while self.table is None or not condition(self.table):
            self.receive(give_up - time.monotonic())
        return self.table
