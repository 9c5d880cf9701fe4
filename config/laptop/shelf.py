"""The backups in the data folder."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from config.backups import writing
from refusals import Malformed, gettext_noop


class Backup(NamedTuple):
    name: str
    made_at: datetime
    size: int


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def newest_first() -> list[Backup]:
    files = [(path.name, path.stat()) for path in folder().glob("*.zip")]
    found = [Backup(n, datetime.fromtimestamp(s.st_mtime, UTC), s.st_size) for n, s in files]
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def path_of(name: str) -> Path:
    if name not in {backup.name for backup in newest_first()}:
        raise Malformed("no_such_backup", gettext_noop("Choose a backup first."))
    return folder() / name


def back_up() -> None:
    writing.write_in_data_folder(_new_path("recreo"))


def take_in(upload: UploadedFile) -> Path:
    with (path := _new_path("uploaded")).open("wb") as file:
        file.writelines(upload.chunks())
    return path


def _new_path(suffix: str) -> Path:
    folder().mkdir(exist_ok=True)
    return folder() / f"{timezone.localtime():%Y-%m-%d-%H%M%S}-{suffix}.zip"
