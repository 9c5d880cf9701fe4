import shutil
import subprocess

import pytest
from django.conf import settings

TOO_NEW = {
    "lookbehind.js": "export const found = /(?<=a)b/.test(location.href);",
    "interface.js": "export const canvas = new OffscreenCanvas(1, 1);",
    "built-in.js": "export const later = Promise.withResolvers();",
    "range.css": "@media (width < 30rem) { a { color: red; } }",
    "prefix.css": "a { user-select: none; }",
    "nesting.css": "a { & b { color: red; } }",
}


@pytest.mark.slow
def test_the_linter_names_what_ios_16_lacks(tmp_path):
    if not (shutil.which("node") and (settings.CODE_DIR / "node_modules/esbuild").exists()):
        pytest.skip("the linters are not installed")
    for name, source in TOO_NEW.items():
        (tmp_path / name).write_text(source)

    command = ["node", "scripts/check-browsers.mjs", *tmp_path.iterdir()]
    ran = subprocess.run(command, cwd=settings.CODE_DIR, capture_output=True, text=True)

    assert (ran.returncode, [name for name in TOO_NEW if name not in ran.stderr]) == (1, [])


@pytest.mark.parametrize(("secure", "socket"), [(False, "ws"), (True, "wss")])
def test_the_content_policy_names_the_pages_own_socket(db, client, secure, socket):
    page = client.get("/", secure=secure, headers={"Host": "localhost:8000"})

    assert f"connect-src 'self' {socket}://localhost:8000" in page["Content-Security-Policy"]


def test_only_an_old_browser_is_told_that_it_is(open_page):
    page = open_page()
    notice = page.get_by_text("This browser is too old")
    page.goto("/")
    assert not notice.is_visible()

    def as_if_unknown(route):
        styles = route.fetch()
        route.fulfill(response=styles, body=styles.text().replace("(container-type", "(unknown"))

    page.route("**/shell.css", as_if_unknown)
    page.reload()
    assert notice.is_visible()
