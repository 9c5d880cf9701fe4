"""Keeps a used database, its backup, its marks and the Python names, to test later releases on.

python -m scripts.keep_release NAME
"""

import json
import lzma
import sys
from pathlib import Path

from testing.public_names import lines_for
from testing.scratch_site import scratch_site

KEPT = Path(__file__).resolve().parent.parent / "config" / "tests" / "released"


def main(name: str) -> None:
    if (KEPT / f"{name}.zip").exists():
        sys.exit(f"{name} is kept already, and must stay as it is.")
    with scratch_site() as folder:
        from django.db import connection

        from config.backups import writing
        from modulopoly import services as editions
        from testing.lived_in import LivedIn
        from testing.marks_given import marks_given

        site = LivedIn()
        players = site.students[:3]
        site.closed_quiz(turns=4)
        site.play_turns(site.begin_quiz(), 2)
        site.dress(players)
        site.practise(players[0])
        editions.copy(
            course=site.course,
            teacher=site.teacher,
            source="es",
            name="Nuestra",
            with_questions=True,
        )
        site.table("take6", players, 1000, single_round=True)
        for game, moves in (("take6", 8), ("blackjack", 17), ("roulette", 9), ("modulopoly", 60)):
            site.table(game, players, moves)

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
    path.write_text("".join(f"{line}\n" for line in lines_for([*packages, "refusals"])))


if __name__ == "__main__":
    main(*sys.argv[1:])
