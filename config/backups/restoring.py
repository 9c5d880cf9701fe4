import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Model, Value

from config.backups import layout, writing
from refusals import Refused, gettext_noop

ROWS_AT_ONCE = 2000
LARGEST_MANIFEST = 2**20
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError),
    *(msgspec.DecodeError, ValidationError, IntegrityError),
)


def restore(source: Path, progress: writing.Progress = lambda table: None) -> Path | None:
    """Replaces all data, or changes nothing. Gives the backup of what was there before."""
    try:
        with ZipFile(source) as archive:
            manifest = _manifest(archive)
            key = archive.read(layout.SECRET_KEY)
            earlier = _keep_what_is_here()
            with _empty_database():
                _load(archive, manifest, progress)
            _unpack_uploads(archive)
    except DAMAGE as error:
        why = gettext_noop("it is not a whole Recreo backup (%(cause)s).")
        raise Refused("damaged", why, cause=str(error)[:200]) from error
    (settings.DATA_DIR / "secret-key").write_bytes(key)
    call_command("migrate", verbosity=0, interactive=False)
    return earlier


def _keep_what_is_here() -> Path | None:
    try:
        return writing.write_precaution("restore") if writing.has_data() else None
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
    # A damaged file is the usual reason to restore. It is kept as it is, in case it can be mended.
    connection.close()
    damaged, folder = Path(connection.settings_dict["NAME"]), writing.precaution_path("restore", "")
    folder.mkdir()
    for part in damaged.parent.glob(f"{damaged.name}*"):
        shutil.copy(part, folder)
    return folder


def _manifest(archive: ZipFile) -> layout.Manifest:
    with archive.open(layout.MANIFEST) as file:
        manifest = msgspec.json.decode(file.read(LARGEST_MANIFEST), type=layout.Manifest)
    known = MigrationLoader(None).graph.nodes
    if manifest.format > layout.FORMAT or any(key not in known for key in manifest.migrations):
        why = gettext_noop("a later release of Recreo made it. Upgrade this one first.")
        raise Refused("too_new", why)
    if broken := archive.testzip():
        raise BadZipFile(broken)
    return manifest


@contextmanager
def _empty_database() -> Iterator[None]:
    """What is written inside takes the place of the old database only if all goes well."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
            yield
        return
    # SQLite cannot change its schema inside a transaction, so the new one is built aside.
    real = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=real.parent) as scratch:
        draft = Path(scratch, real.name)
        connection.close()
        connection.settings_dict["NAME"] = draft
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = real
        for leftover in ("-wal", "-shm"):
            Path(f"{real}{leftover}").unlink(missing_ok=True)
        draft.replace(real)


def _load(archive: ZipFile, manifest: layout.Manifest, progress: writing.Progress) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in manifest.migrations]
    executor.migrate(None, plan)
    models = layout.models_after(manifest.migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # A migration may have made some immediate.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for model in models:  # Migrations may have added rows of their own.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for model in models:
            stored = manifest.tables[model._meta.db_table]
            _load_rows(archive, model, stored)
            _set_last_id(model, stored.last_id)
            progress(model._meta.db_table)


def _load_rows(archive: ZipFile, model: type[Model], stored: layout.StoredTable) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():  # These models are private copies.
        field.auto_now = field.auto_now_add = False

    def build(line: bytes) -> Model:
        values = zip(stored.columns, msgspec.json.decode(line), strict=True)
        return model(**{name: _value(fields[name], value) for name, value in values})

    with archive.open(layout.rows_file(model._meta.db_table)) as file:
        while lines := list(islice(file, ROWS_AT_ONCE)):
            model._base_manager.bulk_create(map(build, lines))
    if model._base_manager.count() != stored.rows:
        raise ValueError(model._meta.db_table)


def _value(field: Any, stored: Any) -> Any:
    if stored is None and isinstance(field, JSONField) and not field.null:
        return Value(None, JSONField())
    return field.to_python(stored)


def _set_last_id(model: type[Model], last_id: int | None) -> None:
    counter, table = model._meta.auto_field, model._meta.db_table
    if not counter or not last_id:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, counter.column, last_id])


def _unpack_uploads(archive: ZipFile) -> None:
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
    names = [name for name in archive.namelist() if name.startswith(layout.UPLOADS)]
    archive.extractall(settings.DATA_DIR, names)
