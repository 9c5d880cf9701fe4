"""Keeps logs of a game as it is played today, which all later rules must replay the same.

python -m scripts.keep_logs GAME NAME
"""

import sys

from testing.scratch_site import scratch_site


def main(game: str, name: str) -> None:
    with scratch_site():
        from tables.models import Table
        from testing import golden_logs
        from testing.rambling import Rambler

        path = golden_logs.FOLDER / f"{game}-{name}.json.xz"
        if path.exists():
            sys.exit(f"{path.name} is kept already, and must stay as it is.")
        tables = Table.objects.filter(pk__in=Rambler().tables(game)).order_by("created_at")
        golden_logs.write(path, [golden_logs.of(table) for table in tables])


if __name__ == "__main__":
    main(*sys.argv[1:])
