"""Opens every page in Chromium, for axe, and to see that scripts too keep users' text as text."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from config.tests.security.routes import Visitor, site_routes
from testing import browser

# Who looks at the pages under each rule: the first of each group who is shown one.
AUDIENCES = {
    "anyone": [("nobody",), ("student",), ("teacher",)],
    "signed_in": [("student", "teacher")],
    "course_member": [("student",), ("teacher",)],
    "course_teacher": [("teacher",)],
    "teacher": [("teacher",)],
    "staff": [("teacher",)],
    "moderator": [("moderator",)],
    "admin": [("admin",)],
    "claimant": [("outsider",)],
}
# What a screen drawn by scripts says until it has its table.
CONNECTING = 'import("/static/recreo/words.js").then((words) => words.gettext("Connecting…"))'


def addresses(route, school):
    of_games = [{"key": key, "table_id": table.pk} for key, table in school.tables.items()]
    return sorted({route.address(school, **chosen) for chosen in of_games})


def screens(school):
    """(role, address) for every route that answers a GET with a page."""
    candidates = [("signed_in", f"/report/?message={school.message.pk}"), ("anyone", "/nowhere/")]
    for route in site_routes():
        if not route.pattern.startswith("/api/v1/") and not route.pattern.endswith("/history/"):
            # It sends a student who is already in on to their course.
            rule = "claimant" if route.pattern.startswith("/join/waiting/") else route.rule
            candidates += [(rule, address) for address in addresses(route, school)]
    roles = {role for groups in AUDIENCES.values() for group in groups for role in group}
    visitors = {role: Visitor(getattr(school, role)) for role in roles}

    def is_shown(role, address):
        response = visitors[role].visit("get", address)
        is_page = response.get("Content-Type", "").startswith("text/html")
        return is_page and (response.status_code == 200 or address == "/nowhere/")

    for rule, address in candidates:
        # What anyone may see looks the same to all, but for the home page.
        for group in AUDIENCES[rule][: 1 if rule == "anyone" and address != "/" else None]:
            if role := next((role for role in group if is_shown(role, address)), None):
                yield role, address


def sign_in(page, user, url):
    page.context.clear_cookies()
    if user:
        session = browser.session_cookie(user)
        page.context.add_cookies(
            [{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": url}]
        )


def check(page, address):
    if "<main" not in page.goto(address).text():
        expect(page.locator("main").first).to_be_attached()
        expect(page.get_by_text(page.evaluate(CONNECTING), exact=True)).to_have_count(0)
    assert not page.locator("x-evil, [onevil]").count(), f"{address} took text for markup"
    browser.assert_accessible(page)


@pytest.mark.browser
@pytest.mark.timeout(1800)
@pytest.mark.parametrize(
    ("size", "language", "scheme"), [("phone", "fr", "dark"), ("laptop", "es", "light")]
)
def test_every_screen_is_accessible(school, site, open_page, size, language, scheme):
    found = sorted(screens(school))
    page = open_page(None, size, locale=language, color_scheme=scheme, reduced_motion="reduce")
    faults, signed_in = [], "nobody"

    for role, address in found:
        if role != signed_in:
            sign_in(page, getattr(school, role), site.url)
            signed_in = role
        try:
            check(page, address)
        except AssertionError as fault:
            faults.append(f"As {role}, {address}: {fault}")

    assert not faults, "\n\n".join(faults)
    assert len(found) > 100
