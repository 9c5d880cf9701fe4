"""SQLite makes a second writer sleep and try again, for up to 100 ms at a time and in no order,
so under load a move can lose many rounds. A lock in the process hands over at once.
"""

import threading

from django.db import OperationalError
from django.db.backends.sqlite3 import base

PATIENCE_SECONDS = 30

_turn_to_write = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if not self._has_turn and not _turn_to_write.acquire(timeout=PATIENCE_SECONDS):
            raise OperationalError("database is locked")
        self._has_turn = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._pass_turn()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._pass_turn()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._pass_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._pass_turn()

    def _pass_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn_to_write.release()
