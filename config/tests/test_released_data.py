"""What each release stored opens whole. `scripts/keep_release.py` made the files."""

import json
import lzma
import zipfile
from pathlib import Path

import pytest

KEPT = Path(__file__).parent / "released"

USE_IT = """
import json
from django.db import connection
from django.test import Client
from tables import audit
from testing import lived_in

cursor = connection.cursor()
tables = connection.introspection.table_names()
rows = {table: cursor.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for table in tables}

client = Client(SERVER_NAME="localhost")
assert client.login(username="teacher", password=lived_in.PASSWORD)
quiz = Quiz.objects.earliest("pk")
assert client.get(f"/courses/{quiz.course_id}/marks/").status_code == 200

played_on = []
for table in Table.objects.filter(status="playing").exclude(game="quiz"):
    Table.objects.filter(pk=table.pk).update(idle_at=None)
    lived_in.play_on(table.pk, 10)
    if Table.objects.get(pk=table.pk).version >= table.version + 10:
        played_on.append(table.game)
print(json.dumps({"rows": rows, "played_on": sorted(played_on), "problems": audit.run().problems}))
"""


@pytest.mark.parametrize("form", ["database", "backup"])
@pytest.mark.parametrize("release", ["format-1"])
def test_a_released_site_opens_whole_and_plays_on(install, release, form):
    site = install(release)
    if form == "backup":
        site.succeeds("restore", KEPT / f"{release}.zip")
    else:
        site.folder.mkdir()
        database = lzma.decompress((KEPT / f"{release}.sqlite3.xz").read_bytes())
        (site.folder / "recreo.sqlite3").write_bytes(database)
        site.succeeds("migrate")

    found = json.loads(site.python(USE_IT))

    with zipfile.ZipFile(KEPT / f"{release}.zip") as backup:
        stored = json.loads(backup.read("manifest.json"))["tables"]
    assert [name for name in stored if found["rows"][name] < stored[name]["rows"]] == []
    assert found["played_on"] == ["blackjack", "modulopoly", "roulette", "take6"]
    assert found["problems"] == []
