"""What a command must never write over: the files that it reads, and the site's own."""

from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from documents.errors import FileError

# SQLite takes a file of one of these names for part of the database, even if it is new.
_DATABASE_PARTS = ("", "-wal", "-shm", "-journal")


def check(output: str | Path, inputs: Iterable[str | Path] = ()) -> None:
    """Sees through links, and through other spellings of a path."""
    target = Path(output)
    if target.is_file() and any(_are_one(target, Path(each)) for each in inputs):
        raise FileError(str(output), _("this is one of the files to read. Choose another name."))
    own = _sites_own()
    if any(_are_one(place, each) for place in (target, *target.resolve().parents) for each in own):
        raise FileError(str(output), _("this is part of Recreo's own data. Choose another name."))


def _sites_own() -> list[Path]:
    folder, database = settings.DATA_DIR, settings.DATABASES["default"]
    databases = [folder / "recreo.sqlite3", folder / "serving.lock"]
    if "sqlite" in database["ENGINE"]:
        databases.append(Path(database["NAME"]))
    return [
        *(Path(f"{each.resolve()}{part}") for each in databases for part in _DATABASE_PARTS),
        folder / "secret-key",
        Path(settings.MEDIA_ROOT),
        *folder.glob("backups/*-before-*"),
    ]


def _are_one(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    # Windows and macOS ignore case.
    return str(one.resolve()).casefold() == str(other.resolve()).casefold()
