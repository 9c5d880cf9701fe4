"""The system's Chromium, driven by Playwright."""

import os
import shutil

from django.conf import settings
from django.test import Client

SIZES = {"phone": (360, 640), "laptop": (1366, 768), "projector": (1920, 1080)}
PATIENCE_MS = 30_000
# Not localhost, so that browsers treat it as they treat a laptop on the classroom's network.
PLAIN_HTTP_HOST = "classroom.test"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def launch(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(
        executable_path=path,
        args=["--disable-gpu", f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1"],
    )


def session_cookie(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def new_page(browser, url, user, size, problems, **options):
    """A device of its own. Whatever goes wrong in its scripts is added to `problems`."""
    width, height = SIZES[size]
    context = browser.new_context(
        **{
            "base_url": url,
            "viewport": {"width": width, "height": height},
            "has_touch": size == "phone",
            "locale": "en-GB",
            **options,
        }
    )
    context.set_default_timeout(PATIENCE_MS)
    if user is not None:
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(user), "url": url}
        context.add_cookies([cookie])

    def note_refused_content(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def note_failure(response):
        is_static = "/static/" in response.url
        if response.status == 500 or (is_static and response.status == 404):
            problems.append(f"{response.status} {response.url}")

    def note_other_host(request):
        if request.url.startswith("http") and not request.url.startswith(url):
            problems.append(f"A request to another host: {request.url}")

    context.on("weberror", lambda failure: problems.append(failure.error.stack or failure.error))
    context.on("console", note_refused_content)
    context.on("response", note_failure)
    context.on("request", note_other_host)
    return context.new_page()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def assert_accessible(page):
    """axe finds no violation of WCAG 2.2 AA, and the page does not scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((settings.CODE_DIR / "node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate(
        """async (tags) => {
            // Colours are judged at rest, not half-way through a fade.
            const ending = document.getAnimations().filter(
                (each) => each.effect.getComputedTiming().endTime < 2000);
            await Promise.allSettled(ending.map((each) => each.finished));
            return (await axe.run({ runOnly: tags, preload: false })).violations;
        }""",
        WCAG_22_AA,
    )
    violations = [
        f"{violation['id']}: {node['html'][:200]} {node.get('failureSummary', '')}"
        for violation in found
        for node in violation["nodes"]
    ]
    assert not violations, f"{page.url}\n" + "\n".join(violations)
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflow <= 0, f"{page.url} is {overflow}px wider than the screen"
