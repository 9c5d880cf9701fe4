"""The program under test: a line in, a line out."""

import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue

import msgspec
import psutil
from django.utils.translation import gettext as _

from take6.checking.cases import Answer, Case

LONGEST_LINE = 10_000
SHOWN_OF_A_LINE = 200
# A program may have to be compiled first.
STARTING_FACTOR = 6


class Misbehaved(Exception):
    """It gave nothing that could be judged. The text says how."""


class Program:
    def __init__(self, command: Sequence[str], seconds: float) -> None:
        try:
            # What it writes to its standard error, such as a stack trace, goes to the terminal.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except OSError as error:
            why = _("“%(program)s” cannot be started: %(cause)s.")
            raise Misbehaved(why % {"program": command[0], "cause": error.strerror}) from None
        self._seconds, self._patience = seconds, seconds * STARTING_FACTOR
        self._lines: Queue[bytes] = Queue(maxsize=1)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        while line := self._process.stdout.readline(LONGEST_LINE):
            if line.strip():
                self._lines.put(line)
        self._lines.put(b"")

    def ask(self, case: Case) -> Answer:
        assert self._process.stdin
        with suppress(OSError):  # If it has ended, reading says so.
            self._process.stdin.write(as_line(case).encode() + b"\n")
        try:
            line = self._lines.get(timeout=self._patience)
        except Empty:
            why = _(
                "The program gave no answer in %(seconds)g s. It must answer each line as it "
                "comes, end the answer with a line break, and flush its output."
            )
            raise Misbehaved(why % {"seconds": self._patience}) from None
        self._patience = self._seconds
        if not line:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(self._seconds)
            why = _("The program ended, with status %(status)s, before it answered.")
            raise Misbehaved(why % {"status": self._process.returncode})
        try:
            return msgspec.json.decode(line, type=Answer)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            why = _(
                "The program printed %(line)r, which is not an answer (%(cause)s). Print one line "
                "of JSON, with “rows” and “bulls”, and send anything else to the standard error."
            )
            shown = line.decode(errors="replace").strip()[:SHOWN_OF_A_LINE]
            raise Misbehaved(why % {"line": shown, "cause": error}) from None

    def close(self) -> None:
        """With whatever it started, as a build tool or a shell script does."""
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
        self._process.kill()
        self._process.wait()


def as_line(value: Case | Answer) -> str:
    return msgspec.json.format(msgspec.json.encode(value).decode(), indent=0)
