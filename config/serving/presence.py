"""Whether a server is using the data folder.

The lock is SQLite's, which works on every system and is released when its process dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings

from refusals import Refused, gettext_noop


@contextmanager
def _locked(*statements: str, otherwise: str) -> Iterator[None]:
    path = settings.DATA_DIR / "serving.lock"
    with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as lock:
        try:
            for statement in statements:
                lock.execute(statement)
        except sqlite3.OperationalError:
            raise Refused("in_use", otherwise) from None
        yield


@contextmanager
def serving() -> Iterator[None]:
    why = gettext_noop("A backup is being restored. Wait until that has finished.")
    with _locked("BEGIN", "SELECT * FROM sqlite_master", otherwise=why):
        yield


@contextmanager
def nobody_serving() -> Iterator[None]:
    with _locked("BEGIN EXCLUSIVE", otherwise=gettext_noop("Recreo is running. Stop it first.")):
        yield
