"""What each release stored opens whole. `scripts/keep_release.py` made the files."""

import json
import lzma
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Role
from classroom.copies import services as copies
from testing.marks_given import cut_to

KEPT = Path(__file__).parent / "released"
GAMES_IN_PLAY = {
    "format-1": ["blackjack", "modulopoly", "roulette", "take6"],
    "format-2": ["blackjack", "modulopoly", "roulette", "take6", "take6_duplicate"],
}

USE_IT = """
import json
from django.db import connection
from django.test import Client
from tables import audit
from testing import lived_in
from testing.marks_given import marks_given

cursor = connection.cursor()
tables = connection.introspection.table_names()
rows = {table: cursor.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for table in tables}

client = Client(SERVER_NAME="localhost")
assert client.login(username="teacher", password=lived_in.PASSWORD)
quiz = Quiz.objects.earliest("pk")
assert client.get(f"/courses/{quiz.course_id}/marks/").status_code == 200

played_on = []
for table in Table.objects.filter(status="playing").exclude(game__in=["quiz", "poll"]):
    Table.objects.filter(pk=table.pk).update(idle_at=None)
    lived_in.play_on(table.pk, 10)
    if Table.objects.get(pk=table.pk).version >= table.version + 10:
        played_on.append(table.game)
found = {"rows": rows, "marks": marks_given(), "played_on": sorted(set(played_on))}
print(json.dumps({**found, "problems": audit.run().problems}))
"""

CLOSE_AGAIN = """
import json
from accounts.ledger.models import Leg
from classroom.gradebook.sources import Source
from quiz.marks.services import closing
from testing.marks_given import marks_given

def paid():
    legs = Leg.objects.filter(transfer__reason="quiz", amount__gt=0)
    return sum(legs.values_list("amount", flat=True))

marks, before = marks_given(), paid()
quiz = Quiz.objects.get(closed_at=None)
closing.close(quiz=quiz, teacher=quiz.course.teachers.get())
print(json.dumps({"marks": marks, "paid": paid() - before, "memory": Source(quiz.course).memory}))
"""


def open_database(site, name):
    site.folder.mkdir()
    database = lzma.decompress((KEPT / f"{name}.sqlite3.xz").read_bytes())
    (site.folder / "recreo.sqlite3").write_bytes(database)
    site.succeeds("migrate")


def assert_same_marks(found, name):
    """As that release's own API gave them."""
    given = json.loads(lzma.decompress((KEPT / f"{name}.marks.json.xz").read_bytes()))
    assert cut_to(given, found) == given


@pytest.mark.parametrize("form", ["database", "backup"])
@pytest.mark.parametrize("release", GAMES_IN_PLAY)
def test_a_released_site_opens_whole_and_plays_on(install, release, form):
    site = install(release)
    if form == "backup":
        site.succeeds("restore", KEPT / f"{release}.zip")
    else:
        open_database(site, release)

    found = json.loads(site.python(USE_IT))

    with zipfile.ZipFile(KEPT / f"{release}.zip") as backup:
        stored = json.loads(backup.read("manifest.json"))["tables"]
    assert [name for name in stored if found["rows"][name] < stored[name]["rows"]] == []
    assert found["played_on"] == GAMES_IN_PLAY[release]
    assert found["problems"] == []
    assert_same_marks(found["marks"], release)


def test_released_corrections_policies_and_payments_come_across(install):
    """The same site, once its release had set marks by hand, chosen a policy, filled a template,
    and reopened a quiz that had paid."""
    open_database(site := install("corrected"), "format-1-corrected")

    found = json.loads(site.python(CLOSE_AGAIN))

    assert_same_marks(found["marks"], "format-1-corrected")
    assert (found["paid"], found["memory"]["columns"]) == (0, {"mark": "Lunes"})


def test_a_released_courses_file_is_taken_in_whole(make_user):
    file = SimpleUploadedFile("kept.recreo", (KEPT / "format-2.recreo").read_bytes())

    course = copies.take_in(teacher=make_user("teacher", role=Role.TEACHER), file=file)

    kinds = set(course.activities.values_list("kind", flat=True))
    assert kinds == {"quiz", "poll", "homework", "tournament", "league"}
    assert [each.count() for each in (course.sections, course.pictures, course.editions)] == [
        2,
        1,
        1,
    ]
    assert sum(topic.terms.count() for topic in course.topics.all()) == 40
