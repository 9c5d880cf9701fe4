"""Compiles translations in Python, so that nobody needs gettext to run the site."""

import os
from collections.abc import Iterable
from pathlib import Path

import polib


def compile_stale(locale_folders: Iterable[Path]) -> None:
    for folder in locale_folders:
        for source in folder.glob("*/LC_MESSAGES/*.po"):
            compiled = source.with_suffix(".mo")
            if not compiled.exists() or _outdated(compiled, source):
                draft = source.with_suffix(f".{os.getpid()}.mo")
                polib.pofile(str(source)).save_as_mofile(str(draft))
                draft.replace(compiled)


def _outdated(compiled: Path, source: Path) -> bool:
    # An installed copy may be read-only, and its files' dates are those of the unpacking.
    return compiled.stat().st_mtime < source.stat().st_mtime and os.access(source.parent, os.W_OK)
