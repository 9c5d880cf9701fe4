import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from accounts.tests.visiting import PASSWORD
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def test_the_first_admin_invites_a_teacher(open_page, site):
    head, teacher = open_page(size="laptop"), open_page(color_scheme="dark")

    def register(page, link, username, button):
        page.goto(link)
        assert_accessible(page)
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_label("Your account")).to_be_visible()

    register(head, re.search(r"/first-admin/\w+/", site.output)[0], "head", "Make my account")
    head.goto("/admin/")
    head.get_by_role("link", name="Invite a teacher").click()
    assert_accessible(head)
    head.get_by_label("For whom").fill("Networks")
    head.get_by_role("button", name="Save", exact=True).click()
    link = head.locator(".messagelist code").inner_text()
    register(teacher, link, "profe", "Accept the invitation")

    assert User.objects.get(username="profe").role == "teacher"
    for route in ("/account/security/", "/account/security/two-factor/", "/api/"):
        teacher.goto(route)
        assert_accessible(teacher)


def test_an_account_from_its_first_day_to_its_last(open_page):
    phone = open_page(plain_http=True)
    phone.goto("/sign-in/")
    assert_accessible(phone)
    phone.get_by_role("link", name="Make an account").click()
    phone.get_by_label("Username").fill("ana")
    phone.get_by_label("Password").fill("12345678")
    phone.get_by_role("button", name="Make my account").click()
    expect(phone.get_by_text("too common")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Make my account").click()

    phone.get_by_label("Your account").click()
    phone.get_by_role("link", name="Your settings").click()
    phone.get_by_label("Appearance").select_option("dark")
    phone.get_by_role("button", name="Save").click()
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")
    assert_accessible(phone)

    phone.get_by_role("link", name="API tokens").click()
    phone.get_by_role("button", name="Make a token").click()
    expect(phone.get_by_text("Copy it now")).to_be_visible()
    assert_accessible(phone)

    phone.get_by_role("link", name="Your data").click()
    assert_accessible(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download my data").click()
    assert download.value.suggested_filename == "recreo-ana.json"
    phone.get_by_role("link", name="Delete my account").click()
    phone.get_by_label("Your current password").fill(PASSWORD)
    phone.get_by_role("button", name="Delete my account for good").click()
    expect(phone.get_by_text("Your account has been deleted.")).to_be_visible()
    assert not User.objects.exists()
