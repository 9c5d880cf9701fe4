"""`manage.py`, with the shortcut that WITHOUT names put back to the plain way."""

import os
from collections.abc import Sequence
from typing import Any

from config.cli import main
from config.serving import direct
from live import right_of_way, statements


def _prepared(query: Any) -> Any:
    return lambda *keys: list(query(keys))


def _look_up(model: Any, column: str, keys: Sequence[Any]) -> dict[Any, Any]:
    return dict(model.objects.filter(pk__in=keys).values_list("pk", column))


def _insert(model: Any, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    model.objects.bulk_create(model(**dict(zip(columns, row, strict=True))) for row in rows)


def _update(row: Any, before: Any) -> None:
    names = [field.attname for field in row._meta.concrete_fields]
    row.save(update_fields=[n for n in names if getattr(row, n) != getattr(before, n)])


PLAIN: dict[str, list[tuple[Any, str, Any]]] = {
    "nothing": [],
    "direct": [(direct, "DIRECT_WRITE", "not offered")],
    "right_of_way": [(right_of_way, "PATIENCE_SECONDS", 0), (right_of_way, "CLASS_SECONDS", 0)],
    "prepared": [(statements, "prepared", _prepared)],
    "look_up": [(statements, "look_up", _look_up)],
    "insert": [(statements, "insert", _insert)],
    "update": [(statements, "update", _update)],
}

if __name__ == "__main__":
    for module, name, plain in PLAIN[os.environ["WITHOUT"]]:
        setattr(module, name, plain)
    main()
