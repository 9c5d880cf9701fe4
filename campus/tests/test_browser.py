"""In Chromium, against a provider and a platform that others wrote."""

import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.courses.models import Course
from accounts.models import User
from campus.models import Identity, Provider
from classroom.bank import services as bank
from classroom.bank.tests.examples import EIGHT
from study.homework.services.planning import Plan, set_homework
from testing.browser import PATIENCE_MS, assert_accessible, press, session_cookie

pytestmark = pytest.mark.browser


@pytest.fixture
def visitor(site, browser):
    """Unlike `open_page`'s, its pages may go to other sites. Frames get no cookies."""

    def open_one(user=None):
        context = browser.new_context(base_url=site.url, locale="en-GB")
        context.set_default_timeout(PATIENCE_MS)
        if user:
            context.add_cookies(
                [{"name": "recreo_session", "value": session_cookie(user), "url": site.url}]
            )
        page = context.new_page()
        no_third_parties = {
            "enableThirdPartyCookieRestriction": True,
            "disableThirdPartyCookieMetadata": True,
            "disableThirdPartyCookieHeuristics": True,
        }
        context.new_cdp_session(page).send("Network.setCookieControls", no_third_parties)
        return page

    return open_one


@pytest.fixture
def provider(site):
    command = ["node", Path(__file__).with_name("provider.mjs"), f"{site.url}/sso/return/"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as node:
        issuer = next(line for line in node.stdout if line.startswith("http")).strip()
        yield Provider.objects.create(
            name="Campus",
            issuer=issuer,
            client_id="recreo",
            client_secret="secret",
            role_claim="groups",
            teacher_values="faculty",
        )
        node.kill()


def sign_in_there(page, subject):
    page.locator("[name=login]").fill(subject)
    page.locator("[name=password]").fill("anything")
    press(page, "Sign-in")
    press(page, "Continue")


def test_single_sign_on_makes_and_links_accounts_and_gives_only_mapped_roles(
    visitor, provider, make_user
):
    ana = make_user("ana", email="ana@example.org", password="a long walk home")
    for subject, role in (("marta-faculty", "teacher"), ("eve-admin", "student")):
        page = visitor()
        page.goto("/sign-in/")
        page.get_by_role("link", name="Sign in with Campus").click()
        sign_in_there(page, subject)
        expect(page.get_by_text("the first time")).to_be_visible()
        assert_accessible(page)
        press(page, "I am new here")
        expect(page.get_by_role("link", name="Games", exact=True)).to_be_visible()
        made = Identity.objects.get(subject=subject).user
        assert (made.role, made == ana) == (role, False)

    page.goto("/account/privacy/delete/")
    page.locator("main button").click()
    expect(page.get_by_text("Your account has been deleted")).to_be_visible()

    page = visitor(ana)
    page.goto("/account/security/")
    page.get_by_role("link", name="Link Campus").click()
    page.get_by_label("password").fill("a long walk home")
    press(page, "Continue")
    sign_in_there(page, "ana")
    expect(page.get_by_text("You can sign in with Campus")).to_be_visible()
    assert Identity.objects.get(subject="ana").user == ana


def from_the_course_page(page, campus, subject, hint="link"):
    page.goto(f"{campus.url}/course/{subject}/{hint}")
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open in its own window").click()
    return opened.value


def test_from_a_platforms_page_to_the_mark_in_its_gradebook(visitor, campus, make_user):
    admin = visitor(make_user("head", role="admin"))
    admin.goto("/admin/campus/platform/add/")
    admin.get_by_label("Name:").fill("Moodle")
    admin.get_by_label("Address:").fill(campus.url)
    admin.get_by_label("Whoever is a teacher").check()
    press(admin, "Save")
    link = admin.locator("#registration-link").inner_text()
    admin.goto(f"{link}?openid_configuration={campus.url}/configuration")
    expect(admin.get_by_text("It is registered")).to_be_visible()

    desk = visitor()
    teacher = from_the_course_page(desk, campus, "t")
    press(teacher, "I am new here")
    press(teacher, "Connect the course")
    expect(teacher.get_by_text("no DNI for 2 students")).to_be_visible()
    by = {"course": Course.objects.get(), "teacher": User.objects.get(role="teacher")}
    [question] = bank.add(**by, drafts=[bank.Draft(EIGHT["choice"])])
    plan = Plan(title="Capitals", questions=[question.pk], due=timezone.now() + timedelta(days=1))
    homework = set_homework(**by, plan=plan)
    choosing = from_the_course_page(desk, campus, "t", "choose")
    choosing.get_by_label("Capitals").check()
    press(choosing, "Add the link")
    expect(desk.frame_locator("iframe").get_by_text("Added Capitals")).to_be_visible()

    student = from_the_course_page(visitor(), campus, "1")
    press(student, "Start")
    press(student, "Lima")
    expect(student.locator(".saving")).to_contain_text("Saved")
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.goto(homework.get_absolute_url())
    press(teacher, "Close it now")
    expect(teacher.get_by_text("Closed", exact=True)).to_be_visible()
    teacher.goto(f"{by['course'].get_absolute_url()}platform/")

    expect(teacher.get_by_text("Arrived: 3")).to_be_visible()
    assert campus.marks("Capitals") == {"1": 10, "2": 0, "3": 0}
    assert_accessible(teacher)
