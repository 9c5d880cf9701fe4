"""Keeps a server running, and starts it afresh when the page asks or the network changes.

Being away for a moment costs a table nothing, so that is safe in the middle of a class.
"""

import multiprocessing
import os
import socket
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from multiprocessing.process import BaseProcess

from django.core.management import CommandError, call_command
from django.db import connections
from django.utils import translation

from accounts import first_admin
from config.laptop import serving, shelf, wishes
from config.serving import lan, presence
from refusals import Refused

WATCH_SECONDS = 0.5
PORTS_TRIED = 20


def keep(port: int) -> None:
    """Returns when the server stops by itself, having said why."""
    if _is_running():
        _open_browser(wishes.read().port or port)
        return
    port = _free_port(port)
    wishes.change(port=port, pending=False, watched=False, restore="")
    os.environ["RECREO_ON_A_LAPTOP"] = "1"
    is_first = True
    while True:
        phones = wishes.read().phones
        address = _address(phones)
        with _server(port, lan=bool(address)) as server:
            if is_first and _comes_up(server, port):
                _open_browser(port)
            is_first = False
            if not _wait_for_a_change(server, phones, address):
                return
        _carry_out(wishes.read())


def _is_running() -> bool:
    with suppress(Refused), presence.nobody_serving():
        return False
    return True


def _free_port(first: int) -> int:
    for port in range(first, first + PORTS_TRIED):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)) as probe:
            return probe.getsockname()[1]
    return first


def _address(phones: bool) -> str | None:
    return next(iter(lan.addresses()), None) if phones else None


@contextmanager
def _server(port: int, *, lan: bool) -> Iterator[BaseProcess]:
    server = multiprocessing.get_context("spawn").Process(target=serving.serve, args=(port, lan))
    server.start()
    try:
        yield server
    finally:
        server.terminate()
        server.join()


def _comes_up(server: BaseProcess, port: int) -> bool:
    while server.is_alive():
        probe = HTTPConnection("127.0.0.1", port, timeout=5)
        with suppress(OSError):
            probe.request("GET", "/healthz")
            return probe.getresponse().status == 200
        time.sleep(WATCH_SECONDS)
    return False


def _open_browser(port: int) -> None:
    webbrowser.open(f"http://127.0.0.1:{port}{first_admin.link_path() or '/'}")
    connections.close_all()


def _wait_for_a_change(server: BaseProcess, phones: bool, address: str | None) -> bool:
    while server.is_alive():
        # Losing the network changes nothing, since it usually comes back the same.
        if wishes.read().watched or _address(phones) not in (None, address):
            return True
        server.join(WATCH_SECONDS)
    return False


def _carry_out(wished: wishes.Wishes) -> None:
    failure = ""
    if wished.restore:
        try:
            with translation.override(wished.language):
                call_command("restore", shelf.folder() / wished.restore)
        except CommandError as error:
            failure = str(error)
        connections.close_all()
    wishes.change(pending=False, watched=False, restore="", failure=failure)
