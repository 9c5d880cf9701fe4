"""Has the database itself refuse to change or delete the rows of a log."""

from typing import Any

from django.db import connections
from django.db.models import Model
from django.db.models.signals import post_migrate

_SQLITE = [
    f"CREATE TRIGGER IF NOT EXISTS {{table}}_no_{verb} BEFORE {verb} ON {{table}} "
    "BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
    for verb in ("update", "delete")
]
_POSTGRESQL = [
    "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
    "RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only'; "
    "END $$",
    "CREATE OR REPLACE TRIGGER no_change BEFORE UPDATE OR DELETE ON {table} "
    "FOR EACH ROW EXECUTE FUNCTION refuse_change()",
]


def protect(model: type[Model]) -> None:
    """Call from `AppConfig.ready`.

    The triggers are set after every migration, because SQLite alters a table by copying it, and
    the copy has none.
    """

    def set_triggers(using: str, **_signal: Any) -> None:
        connection = connections[using]
        table = model._meta.db_table
        if table in connection.introspection.table_names():
            with connection.cursor() as cursor:
                for statement in _SQLITE if connection.vendor == "sqlite" else _POSTGRESQL:
                    cursor.execute(statement.format(table=table))

    post_migrate.connect(set_triggers, sender=model._meta.app_config, weak=False)
