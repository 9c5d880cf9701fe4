import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def dots() -> Iterator[Callable[[object], None]]:
    """Prints a dot for each step, when a person is watching."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(text, end="", file=sys.stderr, flush=True)

    try:
        yield lambda _step: show(".")
    finally:
        show("\n")
