"""Where a game's hooks keep what several of them need, for as long as the table is locked."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_memo: ContextVar[dict[str, dict[Any, Any]]] = ContextVar("memo")


def of(subject: str) -> dict[Any, Any]:
    """With no table locked, it is always empty."""
    return _memo.get({}).setdefault(subject, {})


@contextmanager
def fresh() -> Iterator[None]:
    token = _memo.set({})
    try:
        yield
    finally:
        _memo.reset(token)
