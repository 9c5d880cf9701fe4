import pytest
from playwright.sync_api import expect

from accounts.courses.tests.classroom import ANA, BRUNO, PASSWORD, claim, join, place, url
from accounts.courses.tests.test_who_is_who import CROSSED
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def test_a_phone_waits_and_is_let_in_while_a_rival_is_turned_down(open_page, course, teacher):
    desk, phone = open_page(teacher, "laptop"), open_page(plain_http=True)
    desk.goto(url("claims", course))

    phone.goto("/")
    phone.get_by_role("link", name="Join a course").click()
    phone.get_by_label("Code").fill(desk.locator(".code").inner_text().lower())
    assert_accessible(phone)
    phone.keyboard.press("Enter")
    phone.get_by_label("Your DNI").fill(ANA)
    phone.get_by_label("Choose a password").fill(PASSWORD)
    assert_accessible(phone)
    phone.keyboard.press("Enter")
    number = phone.locator(".ticket").inner_text()
    assert_accessible(phone)
    expect(desk.get_by_role("button", name="Approve all (1)")).to_be_visible()

    claim(course, ANA, "an impostor's password", anyway="")
    claim(course, BRUNO)
    desk.reload()
    expect(desk.locator(".rivals > div")).to_have_count(2)
    assert_accessible(desk)
    desk.get_by_role("button", name=f"Give it to {number}").click()

    expect(phone.get_by_role("heading", name="Your place")).to_be_visible()
    assert_accessible(phone)
    assert course.claims.get(place__national_id=ANA).turned_down


def test_the_teachers_pages_work_on_a_phone(open_page, course, teacher):
    page = open_page(teacher, color_scheme="dark")
    for address in ("roster", "award", "settings", "import"):
        page.goto(url(address, course))
        assert_accessible(page)

    page.get_by_label("paste").fill("Quién;Clave\nDora Díez;AB-14\nEloy Egea;AB-15\n")
    page.get_by_role("button", name="See the preview").click()
    page.get_by_label("Column A").select_option("name")
    page.get_by_label("Column B").select_option("id")
    expect(page.get_by_label("The row with the headings")).to_have_value("1")
    assert_accessible(page)
    page.get_by_role("button", name="See the preview").click()
    expect(page.get_by_label("Keep them")).to_be_checked()
    assert_accessible(page)
    page.get_by_role("button", name="Save the roster").click()

    page.get_by_role("link", name="Dora Díez").click()
    expect(page.get_by_label("Full name")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Make an access slip").click()
    assert page.locator(".slip .code").inner_text() == place(course, "AB14").slip.code
    assert_accessible(page)


def test_the_teacher_says_who_is_who_on_a_phone(open_page, course, teacher):
    join(course, ANA)
    ana, page = place(course, ANA), open_page(teacher)
    page.goto(url("import", course))
    page.get_by_label("paste").fill(CROSSED)
    page.get_by_role("button", name="See the preview").click()

    for line in ("Ana Abad", "Bruno Bravo"):
        page.get_by_role("group", name=line).get_by_label("On the roster: Ana Abad").check()
    page.get_by_role("button", name="Save the roster").click()
    expect(page.get_by_text("Two lines cannot both be")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("group", name="Bruno").get_by_label("On the roster: Bruno Bravo").check()
    page.get_by_role("button", name="Save the roster").click()

    expect(page.get_by_text("has been imported")).to_be_visible()
    assert (place(course, BRUNO).pk, place(course, BRUNO).user) == (ana.pk, ana.user)
