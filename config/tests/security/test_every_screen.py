"""Opens every page in Chromium, for axe, and to see that scripts too keep users' text as text."""

from itertools import product

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from accounts import invitations, recovery
from accounts.courses.importing import uploads
from accounts.courses.services import slips
from accounts.models import Invitation
from classroom.gradebook.views import files as gradebooks
from config.tests.security.routes import Visitor, site_routes
from modulopoly.views import questions
from quiz import services as quizzes
from tables import services as tables
from testing import browser, lived_in

# Who looks at the pages under each rule: the first of each group who is shown one.
AUDIENCES = {
    "anyone": [("nobody",)],
    "signed_in": [("student", "teacher")],
    "course_member": [("student",), ("teacher",)],
    "course_staff": [("teacher",), ("assistant",)],
    "course_marker": [("teacher",)],
    "course_teacher": [("teacher",)],
    "teacher": [("teacher",)],
    "staff": [("teacher",)],
    "moderator": [("moderator", "admin")],
    "admin": [("admin",)],
    "claimant": [("outsider",)],
}
# What a screen drawn by scripts says until it has its table.
CONNECTING = 'import("/static/recreo/words.js").then((words) => words.gettext("Connecting…"))'


def addresses(route, school):
    of_games = [{"key": key, "table_id": table.pk} for key, table in school.tables.items()]
    return sorted({route.address(school, **chosen) for chosen in of_games})


def out_of_the_way(school):
    """(role, address) for the pages that need a key, a file or a finished game of their own."""
    course, teacher = school.course, school.teacher

    def upload(kind, text):
        file = {"name": "list.csv", "content": text.encode()}
        return uploads.keep(course=course, teacher=teacher, kind=kind, **file).pk

    own = upload(gradebooks.UPLOAD_KIND, f"DNI,Mark\n{school.classmate.national_id},")
    several = f"marks=course,{school.column.pk}"
    asked = upload(questions.UPLOAD_KIND, "question,r1,r2,r3,r4,br\nWho?,A,B,C,D,r1")
    rehearsal = quizzes.start_quiz(course=course, teacher=teacher, rehearsal=True)
    slip = slips.issue(place=school.free_place, teacher=teacher)
    played = tables.open_table(game="take6", host=school.student)
    tables.join(played, school.classmate.user)
    lived_in.choose(played.pk, school.student, "start")
    lived_in.play_on(played.pk, 4)
    tables.close(played.pk)
    return [
        ("nobody", invitations.issue(admin=school.admin, invitation=Invitation(note="Marta"))),
        ("nobody", recovery.link_path(school.other_teacher)),
        ("nobody", reverse("courses:use_slip", args=[slip.code])),
        ("student", f"/report/?message={school.message.pk}"),
        ("student", reverse("tables:replay", args=[played.pk])),
        ("teacher", reverse("gradebook:preview", args=[course.pk, own])),
        ("teacher", f"{reverse('gradebook:preview', args=[course.pk, own])}?{several}"),
        ("teacher", reverse("marks:preview", args=[course.pk, school.quiz.pk, own])),
        ("teacher", reverse("modulopoly:preview", args=[course.pk, school.edition.pk, asked])),
        ("teacher", reverse("quiz:try_phone", args=[course.pk, rehearsal.pk])),
    ]


def screens(school):
    """(role, address) for every route that answers a GET with a page."""
    roles = {role for groups in AUDIENCES.values() for group in groups for role in group}
    visitors = {role: Visitor(getattr(school, role)) for role in roles}

    def is_shown(role, address):
        response = visitors[role].visit("get", address)
        return response.status_code == 200 and "text/html" in response["Content-Type"]

    yield from [("nobody", "/nowhere/"), ("student", "/"), ("teacher", "/")]
    yield from [("section_teacher", url) for url in ("/", school.course.get_absolute_url())]
    for role, address in out_of_the_way(school):
        assert is_shown(role, address), address
        yield role, address
    for route in site_routes():
        if route.pattern.startswith("/api/v1/"):
            continue
        # It sends a student who is already in on to their course.
        rule = "claimant" if route.pattern.startswith("/join/waiting/") else route.rule
        for address, group in product(addresses(route, school), AUDIENCES[rule]):
            if role := next((role for role in group if is_shown(role, address)), None):
                yield role, address


def sign_in(page, user, url):
    # A live page would notice the new session and navigate, which aborts the next visit.
    page.goto("about:blank")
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
