"""Windows's own Python serves a turn of the quiz, a PDF and a bot. Wine is not Windows."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from urllib.request import Request, urlopen

import pytest
from django.conf import settings
from websockets.sync.client import connect

from testing.services import free_port

pytestmark = [
    pytest.mark.wine,
    pytest.mark.server,
    pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="needs scripts/with-wine"),
]

PATIENCE_SECONDS = 300
A_CLASS_ABOUT_TO_PLAY = """
from accounts import tokens
from testing.lived_in import LivedIn
story = LivedIn()
keys = [tokens.issue(each)[1] for each in [story.teacher, *story.students]]
print(story.course.pk, story.begin_quiz().table_id, *keys)
"""


@contextmanager
def on_windows(site, log, *arguments):
    command = ["wine", os.environ["WINDOWS_PYTHON"], "manage.py", *arguments]
    environment = {**os.environ, **site.environment, "RECREO_DATA": f"Z:{site.folder}"}
    # Under Wine, Python takes only pipes for its standard streams.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with (
        log.open("w") as file,
        subprocess.Popen(command, env=environment, cwd=settings.CODE_DIR, **streams) as server,
        subprocess.Popen(["cat"], stdin=server.stdout, stdout=file),
    ):
        try:
            yield server
        finally:
            # It ends this prefix's programs alone.
            subprocess.run(["wineserver", "-k"], check=False)


def eventually(look):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < give_up
        time.sleep(0.2)
    return found


class Person:
    def __init__(self, port, token):
        self.port, self.headers = port, {"Authorization": f"Token {token}"}

    def ask(self, path, body=None):
        headers = {**self.headers, "Content-Type": "application/json"}
        data = body and json.dumps(body).encode()
        request = Request(f"http://127.0.0.1:{self.port}/api/v1/{path}", data, headers)
        with urlopen(request, timeout=PATIENCE_SECONDS) as reply:
            return reply.read()

    def offer(self, table, kind):
        legal = json.loads(self.ask(f"tables/{table}/"))["legal"]
        return next((each for each in legal if each["type"] == kind), None)

    def choose(self, table, kind, **changes):
        action = {**eventually(lambda: self.offer(table, kind)), **changes, "id": str(time.time())}
        address = f"ws://127.0.0.1:{self.port}/ws/tables/{table}/"
        with connect(address, additional_headers=self.headers, proxy=None) as socket:
            socket.send(json.dumps(action))
            reply = next(m for m in map(json.loads, socket) if m["type"] == "reply")
        assert reply["ok"], reply


def test_a_turn_is_served_and_played(install, tmp_path):
    site, port, log = install("laptop"), free_port(), tmp_path / "log"
    site.succeeds("migrate")
    course, quiz, *keys = site.python(A_CLASS_ABOUT_TO_PLAY).split()
    teacher, *students = (Person(port, key) for key in keys)

    with on_windows(site, log, "serve", f"--port={port}") as server:
        eventually(lambda: f":{port}/" in log.read_text() or server.poll() is not None)
        assert server.poll() is None, log.read_text()
        teacher.choose(quiz, "spin")
        for word in ("kettle", "bicycle", "violin", "tuesday"):
            teacher.choose(quiz, "add_clue", word=word)
        for step in ("finish_card", "read"):
            teacher.choose(quiz, step)
        next(each for each in students if each.offer(quiz, "raise_hand")).choose(quiz, "raise_hand")
        teacher.choose(quiz, "right")

        assert teacher.ask(f"courses/{course}/terms/cards/").startswith(b"%PDF")
        table = json.loads(teacher.ask("tables/", {"game": "take6"}))["id"]
        for step in ("add_bot", "start", "pick"):
            teacher.choose(table, step)
        eventually(lambda: json.loads(teacher.ask(f"tables/{table}/"))["view"]["turns"])

    assert "Traceback" not in log.read_text()
    assert site.python("print(Turn.objects.exclude(guesser=None).count())") == "1"
    site.succeeds("audit")
