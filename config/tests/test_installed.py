"""`pip install` gives a whole Recreo, which runs away from the checkout."""

import re
import subprocess
import sys

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import Role
from classroom.terms.sample import make_sample_course
from testing import browser as chromium


def pip(*arguments):
    quietly = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *quietly], check=True)


@pytest.mark.browser
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_quiz_and_a_poll(
    source, tmp_path, make_user, start_site, browser
):
    if source == "wheel":
        pip("wheel", settings.CODE_DIR, "--wheel-dir", tmp_path)
        [package] = tmp_path.glob("recreo-*.whl")
    elif (settings.CODE_DIR / ".git").exists():
        package = f"git+{settings.CODE_DIR.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    home = tmp_path / "installed"
    pip("install", package, "--target", home)
    assert list(home.glob("config/site/locale/es/*/django.mo"))
    teacher = make_user("teacher", role=Role.TEACHER)
    course = make_sample_course(teacher)
    site, problems = start_site(program=home / "bin" / "recreo", PYTHONPATH=str(home)), []
    page = chromium.new_page(browser, site.url, teacher, "laptop", problems, locale="es")

    assert page.request.get(f"/courses/{course.pk}/terms/cards/").body().startswith(b"%PDF")
    page.goto(course.get_absolute_url())
    page.get_by_role("button", name="Ensayar").first.click()
    page.get_by_role("button", name="Sortear").click()
    page.locator(".picks button").first.click()
    page.get_by_role("button", name="Girar la ruleta").click()

    expect(page.get_by_role("button", name="Acierto")).to_be_visible(timeout=90_000)

    page.goto(f"/courses/{course.pk}/polls/new/")
    page.locator(".q-picker summary").first.click()
    page.locator("[name=questions]").first.check()
    page.get_by_role("button", name="Ensayar").click()
    page.get_by_role("button", name="Hacer la primera pregunta").click()
    expect(page.locator("main")).to_contain_text(re.compile(r"[1-9]\d* de \d+"), timeout=90_000)
    assert not problems
