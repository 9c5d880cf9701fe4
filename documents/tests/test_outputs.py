"""No command writes over a file that it reads, or over the site's own."""

from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

FILES = {
    "terms.csv": "Term,Topic,Description\nComet,Space,Ice that circles the Sun\n",
    "questions.txt": "Is it?\nA. Yes\nB. No\nANSWER: A\n",
}


@pytest.fixture
def here(tmp_path, monkeypatch, settings):
    monkeypatch.chdir(tmp_path)
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = settings.DATA_DIR / "uploads"
    own = ("recreo.sqlite3", "secret-key", "uploads/a.png", "backups/1-before-upgrade.zip")
    for name, text in (FILES | {f"data/{name}": "precious" for name in own}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    Path("soft").symlink_to("data/secret-key")
    Path("hard").hardlink_to("data/recreo.sqlite3")
    Path("folder").symlink_to("data")
    Path("alias.pdf").symlink_to("terms.csv")
    return lambda: {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "output",
    [
        *("data/recreo.sqlite3", "data/recreo.sqlite3-wal", "data/RECREO.sqlite3-shm"),
        *("data/secret-key", "data/serving.lock", "data/backups/1-before-upgrade.zip"),
        *("data/uploads/a.png", "data/uploads/new.zip", "data/uploads/../secret-key"),
        *("soft", "hard", "folder/recreo.sqlite3-journal"),
    ],
)
def test_a_backup_is_not_written_over_the_site(db, here, output):
    before = here()

    with pytest.raises(CommandError, match="Recreo's own data"):
        call_command("backup", output)

    assert here() == before


def test_nor_over_a_database_that_is_kept_elsewhere(db, here, settings):
    database = settings.DATABASES["default"]
    if "sqlite" not in database["ENGINE"]:
        pytest.skip("the database is not a file")

    with pytest.raises(CommandError, match="Recreo's own data"):
        call_command("backup", database["NAME"])


def test_a_backup_may_be_kept_in_the_data_folder_and_replace_an_earlier_one(db, here):
    Path("data/backups/mine.zip").write_text("earlier")

    call_command("backup", "data/backups/mine.zip")

    assert Path("data/backups/mine.zip").read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("terms_pdf terms.csv -o terms.csv", "files to read"),
        ("terms_pdf terms.csv -o alias.pdf", "files to read"),
        ("terms_pdf terms.csv -o data/recreo.sqlite3", "own data"),
        ("modulopoly_box --questions questions.txt -o data/../questions.txt", "files to read"),
    ],
)
def test_a_command_does_not_write_over_what_it_must_keep(here, command, why):
    before = here()

    with pytest.raises(CommandError, match=why):
        call_command(*command.split())

    assert here() == before
