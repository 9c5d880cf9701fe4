"""The base of commands that turn files into files. They need no database and no server."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from documents import outputs
from documents.errors import FileError, Remark, listed
from documents.limits import MAX_BYTES, check_size
from documents.tabular import ALL_SHEETS, AmbiguousColumns, Choice, Field


class FileCommand(BaseCommand):
    """Subclasses write `run`. A `FileError` becomes a message and a non-zero exit."""

    requires_system_checks: list[str] = []
    _inputs: tuple[str | Path, ...] = ()

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: str, **options: Any) -> None:
        self._prefixes: dict[str, str] = getattr(self, "_prefixes", {})
        try:
            self.run(**options)
        except AmbiguousColumns as doubt:
            raise CommandError(f"{doubt}\n{self._advice(doubt)}") from None
        except FileError as error:
            raise CommandError(str(error)) from None

    def read(self, path: str | Path) -> bytes:
        self._inputs += (path,)
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            cause = _("it cannot be read (%(cause)s).") % {"cause": error.strerror}
            raise FileError(str(path), cause) from None
        check_size(len(data), str(path))
        return data

    def write(self, path: str | Path, content: bytes) -> None:
        """All of it or nothing: a failure leaves whatever was there before."""
        target = Path(path).resolve()
        draft = target.parent / f".recreo-{os.getpid()}.part"
        try:
            outputs.check(path, self._inputs)
            if Path(path).exists() and not Path(path).is_file():
                Path(path).write_bytes(content)  # a pipe or a device must not be replaced
                return
            try:
                draft.write_bytes(content)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            cause = _("it cannot be written (%(cause)s).") % {"cause": error.strerror}
            raise FileError(str(path), cause) from None

    def warn(self, remarks: Sequence[Remark]) -> None:
        for line in listed(remarks):
            self.stderr.write(line, self.style.WARNING)

    def add_table_options(
        self, parser: CommandParser, fields: Sequence[Field], prefix: str = ""
    ) -> None:
        """The options that settle an ambiguous table. `prefix`, as "turns-", tells two apart."""
        keys = [field.key for field in fields]
        self._prefixes = {**getattr(self, "_prefixes", {}), " ".join(keys): prefix}

        def columns(text: str) -> dict[str, int | str | None]:
            chosen: dict[str, int | str | None] = {}
            for pair in text.split(","):
                name, equals, column = (part.strip() for part in pair.partition("="))
                if name not in keys or not equals or column == "0":
                    raise argparse.ArgumentTypeError(f"use FIELD=COLUMN with {', '.join(keys)}")
                chosen[name] = int(column) - 1 if column.isdecimal() else column or None
            return chosen

        parser.add_argument(
            f"--{prefix}columns",
            type=columns,
            metavar="FIELD=COLUMN,…",
            help=f"which column (heading, letter or number) holds: {', '.join(keys)}",
        )
        parser.add_argument(
            f"--{prefix}sheet", metavar="NAME", help=f"the sheet to read; '{ALL_SHEETS}' for all"
        )
        parser.add_argument(
            f"--{prefix}header-row", type=int, metavar="N", help="the header's row; 0 if none"
        )
        parser.add_argument(f"--{prefix}encoding", metavar="NAME", help="such as cp1250")

    def choice(self, options: dict[str, Any], prefix: str = "") -> Choice:
        start = prefix.replace("-", "_")
        return Choice(
            columns=options.get(f"{start}columns") or {},
            sheet=options.get(f"{start}sheet"),
            header_row=options.get(f"{start}header_row"),
            encoding=options.get(f"{start}encoding"),
        )

    def _advice(self, doubt: AmbiguousColumns) -> str:
        keys = [field.key for field in doubt.fields]
        prefix = self._prefixes.get(" ".join(keys))
        if prefix is None:
            return _("Give the columns clear headings, and try again.")
        if doubt.sheets:
            advice = _("Choose one with %(option)s NAME, or read them all with %(option)s '*'.")
            return advice % {"option": f"--{prefix}sheet"}
        advice = _(
            "Say which column is which with %(option)s FIELD=COLUMN,… where a field is one of "
            "%(fields)s, and a column is a heading, a letter or a number."
        )
        return advice % {"option": f"--{prefix}columns", "fields": ", ".join(keys)}
