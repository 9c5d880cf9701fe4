"""What the page has asked of the keeper, in a file, since a restore replaces the database."""

from pathlib import Path

import msgspec
from django.conf import settings


class Wishes(msgspec.Struct, frozen=True):
    port: int = 0
    phones: bool = False
    # The server has yet to be started afresh.
    pending: bool = False
    # The page that waits for that has loaded its script, so the server may go.
    watched: bool = False
    # A file's name, in the folder of backups.
    restore: str = ""
    # Why the last restore changed nothing, in the language of whoever asked for it.
    failure: str = ""
    language: str = "en"


def _path() -> Path:
    return settings.DATA_DIR / "laptop.json"


def read() -> Wishes:
    return msgspec.json.decode(_path().read_bytes(), type=Wishes) if _path().exists() else Wishes()


def change(**changes: object) -> None:
    draft = _path().with_suffix(".part")
    draft.write_bytes(msgspec.json.encode(msgspec.structs.replace(read(), **changes)))
    draft.replace(_path())
