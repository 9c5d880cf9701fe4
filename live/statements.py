"""SQL for the path of a move, where building a queryset costs far more than running it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

# Within the 999 values that any SQLite takes in one statement.
MOST_VALUES = 900
# Stand-ins for keys count up from here, clear of any constant that a query may hold.
_FIRST_BLANK = -(10**9)


def prepared(query: Callable[[Sequence[int]], QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Turns a query for a few ids or names into a function of those, whose SQL is written once.

    So the query must depend on nothing else that changes, such as the time.
    """

    @lru_cache(16)
    def written(count: int) -> tuple[type[Row], str, Sequence[Any]]:
        rows = query(range(_FIRST_BLANK, _FIRST_BLANK + count))
        return (rows.model, *rows.query.sql_with_params())

    def fetch(*keys: int | str) -> list[Row]:
        if not keys:
            return []
        model, sql, values = written(len(keys))
        # A text column has turned its stand-ins into text.
        blanks = {str(blank): key for blank, key in enumerate(keys, _FIRST_BLANK)}
        return list(model._base_manager.raw(sql, [blanks.get(str(each), each) for each in values]))

    return fetch


def look_up(model: type[Model], column: str, keys: Sequence[Any]) -> dict[Any, Any]:
    """That column of the rows with these primary keys."""
    return dict(model._base_manager.filter(pk__in=keys).values_list("pk", column))


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """For plain numbers and text. A crowd's commit has thousands of rows."""
    start = f"INSERT INTO {_table(model)} ({', '.join(map(_quote, columns))}) VALUES"
    for some in _in_parts(rows, MOST_VALUES // len(columns)):
        blanks = ", ".join([_blanks(len(columns))] * len(some))
        with connection.cursor() as cursor:
            cursor.execute(f"{start} {blanks}", [value for row in some for value in row])


def update(row: Model, before: Model) -> None:
    """Saves the fields in which a row differs from an earlier copy of it."""
    names = [field.attname for field in row._meta.concrete_fields]
    row.save(update_fields=[name for name in names if getattr(row, name) != getattr(before, name)])


def _in_parts(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _blanks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


def _quote(name: Any) -> str:
    return connection.ops.quote_name(name)


def _table(model: type[Model]) -> str:
    return _quote(model._meta.db_table)
