"""What writing and restoring a backup agree on."""

from collections.abc import Iterable

import msgspec
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
UPLOADS = "uploads/"

Migration = tuple[str, str]


class StoredTable(msgspec.Struct):
    columns: list[str]
    rows: int
    # The highest id ever given, so that a deleted account's number is never given again.
    last_id: int | None


class Manifest(msgspec.Struct):
    format: int
    migrations: list[Migration]
    tables: dict[str, StoredTable]


def rows_file(table: str) -> str:
    return f"rows/{table}.jsonl"


def models_after(migrations: Iterable[Migration]) -> list[type[Model]]:
    state = MigrationLoader(None).project_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]
