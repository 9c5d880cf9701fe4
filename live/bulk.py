"""Thousands of rows, in a short turn at the write lock.

Django builds an expression for each value, and sqlite3 gives up the GIL for each row that it
fetches. So rows go in as a few plain statements, and a check on many comes back as one row.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.db import connection, models
from django.db.models.functions import Cast

VALUES_IN_A_STATEMENT = 30_000  # SQLite takes 32,766.
_JOINING = {
    "sqlite": ("JSON_ARRAY", "GROUP_CONCAT"),
    "postgresql": ("JSON_BUILD_ARRAY", "STRING_AGG"),
}
_STORED_AS_THEY_ARE = (
    *(models.CharField, models.TextField, models.IntegerField),
    *(models.BooleanField, models.ForeignKey),
)


def insert(items: Sequence[models.Model]) -> None:
    """As `bulk_create`, for a model with a counted key and no field that fills itself in."""
    if not items:
        return
    options = items[0]._meta
    fields = [field for field in options.concrete_fields if not field.primary_key]
    for batch in _batches(items, fields):
        statement, values = _insertion(batch, fields)
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute(statement, values)
                ids = [*range(cursor.lastrowid - len(batch) + 1, cursor.lastrowid + 1)]
            else:
                cursor.execute(f"{statement} RETURNING {_names([options.pk])}", values)
                ids = [pk for (pk,) in cursor.fetchall()]
        for item, pk in zip(batch, ids, strict=True):
            item.pk, item._state.adding, item._state.db = pk, False, connection.alias


def update(items: Sequence[models.Model], names: Sequence[str]) -> None:
    """Writes those fields of items that are stored already."""
    if not items:
        return
    options = items[0]._meta
    columns = [_names([options.get_field(name)]) for name in names]
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns)
    for batch in _batches(items, options.concrete_fields):
        statement, values = _insertion(batch, options.concrete_fields)
        with connection.cursor() as cursor:
            upsert = f"{statement} ON CONFLICT ({_names([options.pk])}) DO UPDATE SET {changes}"
            cursor.execute(upsert, values)


def digest(rows: models.QuerySet[Any]) -> str:
    """It differs if any row does. It may also differ if the database has only reordered them."""
    columns = [field.attname for field in rows.model._meta.concrete_fields]
    # Not Django's JSONArray, whose first use on a connection begins a transaction.
    listing, joining = _JOINING[connection.vendor]
    text: Any = models.TextField()
    row = Cast(models.Func(*columns, function=listing, output_field=text), text)
    whole = models.Aggregate(row, models.Value(","), function=joining, output_field=text)
    return hashlib.sha256((rows.aggregate(whole=whole)["whole"] or "").encode()).hexdigest()


def _batches(items: Sequence[models.Model], fields: Sequence[Any]) -> list[Sequence[models.Model]]:
    size = VALUES_IN_A_STATEMENT // len(fields)
    return [items[start : start + size] for start in range(0, len(items), size)]


def _insertion(items: Sequence[models.Model], fields: Sequence[Any]) -> tuple[str, list[Any]]:
    values: list[Any] = [None] * (len(items) * len(fields))
    for position, field in enumerate(fields):
        column = [vars(item)[field.attname] for item in items]
        if not isinstance(field, _STORED_AS_THEY_ARE):
            column = [
                each if each is None else field.get_db_prep_save(each, connection)
                for each in column
            ]
        values[position :: len(fields)] = column
    table = connection.ops.quote_name(items[0]._meta.db_table)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(items))
    return f"INSERT INTO {table} ({_names(fields)}) VALUES {rows}", values


def _names(fields: Sequence[Any]) -> str:
    return ", ".join(connection.ops.quote_name(field.column) for field in fields)
