"""Keeps a used database, its backup, its course's file, its marks and the Python names that are
offered, to test later releases on.

python -m scripts.keep_release NAME
"""

import json
import lzma
import re
import sys
from pathlib import Path

from testing.public_names import lines_for
from testing.scratch_site import scratch_site

KEPT = Path(__file__).resolve().parent.parent / "config" / "tests" / "released"
# The modules that docs/developing.md offers, of which each line of the names is one or a part.
OFFERED = re.compile(
    r"[\w.]+\.(models|services|queries)[:.]"
    r"|(refusals|accounts\.heavy|classroom\.bank\.content|classroom\.activities\.kinds):"
    r"|tables\.(arranging|chance|game|memo|policies|rules|signals):"
)


def main(name: str) -> None:
    if (KEPT / f"{name}.zip").exists():
        sys.exit(f"{name} is kept already, and must stay as it is.")
    with scratch_site() as folder:
        from django.db import connection

        from classroom.copies import luggage
        from config.backups import writing
        from testing import whole_site
        from testing.marks_given import marks_given

        site = whole_site.make()
        (KEPT / f"{name}.recreo").write_bytes(luggage.written(site.course))
        writing.write(KEPT / f"{name}.zip")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(folder / "copy")])
        (KEPT / f"{name}.sqlite3.xz").write_bytes(lzma.compress((folder / "copy").read_bytes()))
        marks = json.dumps(marks_given(), indent=1).encode()
        (KEPT / f"{name}.marks.json.xz").write_bytes(lzma.compress(marks))
        _keep_names(KEPT / f"{name}.names.txt")


def _keep_names(path: Path) -> None:
    from django.conf import settings

    packages = [app for app in settings.RECREO_APPS if "." not in app]
    offered = filter(OFFERED.match, lines_for([*packages, "refusals"]))
    path.write_text("".join(f"{line}\n" for line in offered))


if __name__ == "__main__":
    main(*sys.argv[1:])
