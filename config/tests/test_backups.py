import json
import zipfile

import pytest

from accounts.courses.models import Course
from accounts.ledger.queries import balance
from classroom.bank import pictures, scaling
from classroom.bank.tests.examples import picture_file
from config.backups import writing
from tables import engine, services

NAME = "Iñaki 🎲 d'Ávila"


def contents(backup):
    with zipfile.ZipFile(backup) as archive:
        rows = [name for name in archive.namelist() if name != "manifest.json"]
        # By value, since PostgreSQL reorders the keys of JSON.
        return {
            name: sorted(map(_canonical, archive.read(name).splitlines()))
            if name.endswith(".jsonl")
            else archive.read(name)
            for name in rows
        }


def _canonical(line):
    return json.dumps(json.loads(line), sort_keys=True)


@pytest.fixture
def backup(transactional_db, make_user, tmp_path):
    """Of a site with a stake on a table and a picture, whose newest account has been deleted."""
    ana = make_user("ana", credits=500, display_name=NAME)
    table = services.open_table(game="blackjack", host=ana)
    services.join(table, make_user("bea", credits=500))
    engine.act(table.pk, ana, {"id": "bet", "type": "bet", "amount": 50})
    assert balance(ana) == 450
    picture = scaling.scaled(picture_file())
    pictures.keep(course=Course.objects.create(name="Biology"), pictures=[picture])
    gone = make_user("gone")
    (tmp_path / "last-id").write_text(str(gone.pk))
    gone.delete()
    writing.write(tmp_path / "site.zip")
    return tmp_path / "site.zip"


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_restores_whole(backup, install, tmp_path, database, request):
    url = ""
    if database == "postgresql":
        url = request.getfixturevalue("own_services")[0].url
    site = install("new", url)

    site.succeeds("restore", backup)

    site.succeeds("backup", tmp_path / "again.zip")
    assert contents(tmp_path / "again.zip") == contents(backup)
    assert "balances" in site.succeeds("audit")
    new_id = site.python("print(User.objects.create_user('new').pk)")
    assert int(new_id) > int((tmp_path / "last-id").read_text())
    assert "append-only" in site.run("shell", "-c", "Leg.objects.update(amount=1)").stderr
    assert "before-restore" in site.succeeds("restore", backup)
    assert site.python("print(User.objects.count())") == "2"


def test_a_damaged_or_newer_backup_changes_nothing(backup, install, tmp_path):
    site = install("kept")
    site.succeeds("restore", backup)

    def changed(name, change):
        with zipfile.ZipFile(backup) as old, zipfile.ZipFile(tmp_path / "bad.zip", "w") as new:
            for each in old.namelist():
                new.writestr(each, change(old.read(each)) if each == name else old.read(each))
        return tmp_path / "bad.zip"

    (tmp_path / "half.zip").write_bytes(backup.read_bytes()[:-200])
    assert "not a whole Recreo backup" in site.refuses("restore", tmp_path / "half.zip")
    assert "No such file" in site.refuses("restore", tmp_path / "none.zip")
    short = changed("rows/ledger_leg.jsonl", lambda rows: rows.split(b"\n", 1)[1])
    assert "ledger_leg" in site.refuses("restore", short)
    newer = changed("manifest.json", lambda text: text.replace(b"0001_initial", b"9999_later"))
    assert "later release" in site.refuses("restore", newer)
    assert site.python("print(User.objects.get(username='ana').name)") == NAME


def test_a_damaged_database_can_be_restored_over(backup, install):
    site = install("damaged")
    site.folder.mkdir()
    (site.folder / "recreo.sqlite3").write_bytes(b"noise" * 5000)

    site.succeeds("restore", backup)

    assert site.python("print(User.objects.count())") == "2"
    assert next(site.folder.glob("backups/*/recreo.sqlite3")).read_bytes() == b"noise" * 5000


def test_while_serving_a_backup_works_and_a_restore_is_refused(install, start_site, tmp_path):
    site = install("live")
    assert "no data" in site.refuses("backup", tmp_path / "live.zip")
    start_site("--demo", **site.environment)

    site.succeeds("backup", tmp_path / "live.zip")

    assert contents(tmp_path / "live.zip")["rows/terms_term.jsonl"]
    assert "Stop it first" in site.refuses("restore", tmp_path / "live.zip")


def test_serve_backs_up_before_it_migrates(install, start_site):
    site = install("old")
    site.succeeds("migrate", "accounts")
    site.python("User.objects.bulk_create([User(username='ana')])")

    assert "before this upgrade" in start_site(**site.environment).output

    [saved] = (site.folder / "backups").iterdir()
    elsewhere = install("elsewhere")
    elsewhere.succeeds("restore", saved)
    assert elsewhere.python("print(User.objects.get().username, Table.objects.count())") == "ana 0"
