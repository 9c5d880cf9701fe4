import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from config.backups import layout
from documents import outputs
from documents.errors import FileError
from live.database import one_moment

Progress = Callable[[str], None]


def has_data() -> bool:
    return bool(MigrationLoader(connection).applied_migrations)


def write(target: Path, progress: Progress = lambda table: None) -> None:
    """Safe while serving. The file appears whole or not at all, readable by its owner alone."""
    outputs.check(target)
    if target.exists() and not target.is_file():
        raise FileError(str(target), _("this is a folder or a device. Give the name of a file."))
    _write(target, progress)


def _write(target: Path, progress: Progress) -> None:
    handle, draft = tempfile.mkstemp(dir=target.parent, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                _fill(archive, progress)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_precaution(occasion: str) -> Path:
    """A backup in the data folder, before something that cannot be undone."""
    write_in_data_folder(target := precaution_path(occasion, ".zip"))
    return target


def write_in_data_folder(target: Path) -> None:
    _write(target, lambda table: None)


def precaution_path(occasion: str, suffix: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.localtime():%Y-%m-%d-%H%M%S}-before-{occasion}{suffix}"


def _fill(archive: ZipFile, progress: Progress) -> None:
    with one_moment():
        loader = MigrationLoader(connection)
        migrations = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
        tables = {}
        for model in layout.models_after(migrations):
            tables[model._meta.db_table] = _write_rows(archive, model)
            progress(model._meta.db_table)
    manifest = layout.Manifest(layout.FORMAT, migrations, tables)
    archive.writestr(layout.MANIFEST, msgspec.json.encode(manifest))
    archive.writestr(layout.SECRET_KEY, settings.SECRET_KEY)
    uploads = Path(settings.MEDIA_ROOT)
    for path in sorted(uploads.rglob("*")):
        if path.is_file():
            archive.write(path, layout.UPLOADS + path.relative_to(uploads).as_posix())


def _write_rows(archive: ZipFile, model: type[Model]) -> layout.StoredTable:
    columns = [field.attname for field in model._meta.concrete_fields]
    count = 0
    with archive.open(layout.rows_file(model._meta.db_table), "w", force_zip64=True) as file:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(2000):
            file.write(msgspec.json.encode(row) + b"\n")
            count += 1
    return layout.StoredTable(columns, count, _last_id(model))


def _last_id(model: type[Model]) -> int | None:
    if not (counter := model._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [model._meta.db_table, counter.column])
        return cursor.fetchone()[0]
