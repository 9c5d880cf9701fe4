"""What input past a limit costs before it is refused. Each case has a process of its own."""

import argparse
import json
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from typing import Any

from django.db import connections
from django.test import Client

from accounts import tokens
from accounts.courses.roster_file import read_roster
from benchmarks import stage
from benchmarks.figures import say, target
from classroom.terms.term_file import read_terms
from documents.errors import FileError
from documents.writing.patching.original import Original
from testing import oversized

Use = Callable[[bytes, str], object]

BODIES: dict[str, Callable[[], bytes]] = {
    "500,000 ids in a list of 5,000": lambda: json.dumps({"topics": [0] * 500_000}).encode(),
    "1,300,000 empty objects": lambda: b'{"topics":[%s{}]}' % (b"{}," * 1_300_000),
}
STYLED = {"a column styled to the last row": oversized.styled_to_the_last_row}
_MAKERS = oversized.ROSTERS | oversized.TERM_LISTS | BODIES | STYLED


async def run(options: argparse.Namespace) -> None:
    group = stage.a_class("student", 4)
    address = f"/api/v1/courses/{group.quiz.course_id}/quizzes/"
    post = partial(_post, address, stage.off_the_loop(tokens.issue)(group.teacher.user)[1])
    with suppress(FileError):
        stage.off_the_loop(post)(b"[]", "")  # loads the routes, as a running server has
    connections.close_all()
    workbooks = [name for name in oversized.ROSTERS if "empty" in name] + list(STYLED)
    kinds: list[tuple[str, Use, list[str]]] = [
        ("roster", read_roster, [*oversized.ROSTERS, *STYLED]),
        ("gradebook", _fill, workbooks),
        ("terms", read_terms, list(oversized.TERM_LISTS)),
        ("API", post, list(BODIES)),
    ]
    costs = []
    for kind, use, names in kinds:
        for name in names:
            seconds, megabytes, outcome = _apart(_measure, use, _apart(_make, name))
            say(f"{kind}: {name}", f"{seconds:5.2f} s {megabytes:4.0f} MB  {outcome}")
            if (outcome == "read") != (name in STYLED):
                raise AssertionError(f"{name} should not have been {outcome}")
            if outcome == "refused":
                costs.append((seconds, megabytes))
    target("seconds for the slowest refusal", max(each[0] for each in costs), at_most=2)
    target("MB for the largest", max(each[1] for each in costs), at_most=100)


def _apart(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("fork")) as process:
        return process.submit(work, *arguments).result()


def _make(name: str) -> bytes:
    return _MAKERS[name]()


def _measure(use: Use, content: bytes) -> tuple[float, float, str]:
    before, start, outcome = _peak(), time.perf_counter(), "read"
    try:
        use(content, "file")
    except FileError:
        outcome = "refused"
    return time.perf_counter() - start, _peak() - before, outcome


def _peak() -> float:
    """Resident megabytes, the most that this process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _fill(content: bytes, name: str) -> None:
    original, mark = Original(content, name), {(1, 2): 7}
    original.obstacles(original.sheets[0], mark)
    original.filled(original.sheets[0], mark)


def _post(address: str, token: str, body: bytes, name: str) -> None:
    client = Client(headers={"host": "localhost", "authorization": f"Token {token}"})
    reply = client.post(address, body, content_type="application/json")
    if reply.status_code == 400:
        raise FileError(name, reply.json()["detail"])
