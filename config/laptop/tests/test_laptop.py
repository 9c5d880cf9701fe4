import asyncio
import os
import shutil
import socket
import subprocess
import sys
import time

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import Role
from config.laptop import shelf, wishes
from config.serving import lan, windows
from testing import browser as chromium
from testing.server import START_SECONDS
from testing.services import free_port


@pytest.fixture
def at_the_laptop(settings, client, make_user, tmp_path):
    settings.ON_A_LAPTOP, settings.DATA_DIR = True, tmp_path
    client.force_login(make_user("owner", role=Role.ADMIN))
    return client


def test_the_page_is_only_for_an_admin_at_a_laptop(at_the_laptop, settings, make_user):
    assert at_the_laptop.get("/computer/").status_code == 200
    assert at_the_laptop.get("/computer/", REMOTE_ADDR="192.168.1.9").status_code == 404
    settings.ON_A_LAPTOP = False
    assert at_the_laptop.get("/computer/").status_code == 404
    settings.ON_A_LAPTOP = True
    at_the_laptop.force_login(make_user("colleague", role=Role.TEACHER))
    assert at_the_laptop.get("/computer/").status_code == 403


def test_only_a_listed_backup_is_given_or_restored(at_the_laptop, tmp_path):
    shelf.folder().mkdir()
    (tmp_path / "other.zip").write_text("secret")

    given = at_the_laptop.get("/computer/backup/", {"name": "../other.zip"})
    at_the_laptop.post("/computer/restore/", {"name": "../other.zip"})

    assert not given.streaming
    assert wishes.read() == wishes.Wishes()


def test_one_failed_accept_does_not_end_the_listening():
    outcomes = iter([ConnectionResetError(), OSError(), "phone", OSError()])

    async def accept():
        if isinstance(outcome := next(outcomes), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert asyncio.run(windows.accept_patiently(listener, accept)) == "phone"
    with pytest.raises(OSError):  # noqa: PT011
        asyncio.run(windows.accept_patiently(listener, accept))


def test_without_python_the_launcher_says_what_to_get(tmp_path):
    shutil.copy(settings.CODE_DIR / "Recreo.command", tmp_path)
    shutil.copytree(settings.CODE_DIR / "scripts", tmp_path / "scripts")
    for program in ("bash", "cat", "dirname"):
        (tmp_path / program).symlink_to(shutil.which(program))

    done = subprocess.run(
        [tmp_path / "Recreo.command"], env={"PATH": tmp_path}, capture_output=True
    )

    assert done.returncode == 1
    assert b"https://www.python.org/downloads/" in done.stderr


@pytest.fixture
def opened_link(tmp_path):
    """Runs `laptop` on an empty site, and gives the address that it opens in the browser."""
    opened = tmp_path / "opened"
    environment = {
        **os.environ,
        "BROWSER": f"sh -c 'echo $0 > {opened}' %s",
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "RECREO_DATA": str(tmp_path / "data"),
        "RECREO_HEAVY_NICENESS": "0",
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    command = [sys.executable, settings.CODE_DIR / "manage.py", "laptop", f"--port={free_port()}"]
    with subprocess.Popen(command, env=environment) as keeper:
        try:
            give_up = time.monotonic() + START_SECONDS
            while not (opened.exists() and opened.read_text()):
                assert keeper.poll() is None
                assert time.monotonic() < give_up
                time.sleep(0.1)
            yield opened.read_text().strip()
        finally:
            keeper.terminate()


def test_a_teacher_lets_phones_in_backs_up_and_restores_with_no_terminal(opened_link, browser):
    site, problems = opened_link.partition("/first-admin/")[0], []
    page = chromium.new_page(browser, site, None, "laptop", problems)
    page.on("dialog", lambda question: question.accept())
    restarted = {"timeout": START_SECONDS * 1000}

    def rename(name):
        page.goto("/account/")
        page.locator("[name=display_name]").fill(name)
        page.get_by_role("button", name="Save").click()

    page.goto(opened_link)
    page.locator("[name=username]").fill("marta")
    page.locator("[name=display_name]").fill("Marta")
    for field in page.locator("[type=password]").all():
        field.fill("a long and unusual phrase")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Let phones in").click()
    expect(page.get_by_role("button", name="Keep phones out")).to_be_visible(**restarted)
    expect(page.locator("main")).to_contain_text(next(iter(lan.addresses()), "on no network"))

    page.get_by_role("button", name="Back up now").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    chromium.assert_accessible(page)
    rename("Somebody Else")

    page.goto("/computer/")
    page.locator("#file").set_input_files(download.value.path())
    page.get_by_role("button", name="Restore").last.click()
    expect(page.get_by_text("before-restore")).to_be_visible(**restarted)
    page.goto("/")
    expect(page.locator("h1")).to_contain_text("Marta")
    assert not problems
