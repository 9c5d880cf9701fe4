"""`manage.py`, with the shortcut that WITHOUT names put back to the plain way."""

import os
from contextlib import nullcontext
from typing import Any

from config.cli import main
from config.serving import direct
from live import right_of_way, statements


def _prepared(query: Any) -> Any:
    return lambda *keys: list(query(keys))


PLAIN: dict[str, list[tuple[Any, str, Any]]] = {
    "nothing": [],
    "direct": [(direct, "DIRECT_WRITE", "not offered")],
    "right_of_way": [(right_of_way, "taken", nullcontext)],
    "prepared": [(statements, "prepared", _prepared)],
}

if __name__ == "__main__":
    for module, name, plain in PLAIN[os.environ["WITHOUT"]]:
        setattr(module, name, plain)
    main()
