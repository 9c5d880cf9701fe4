import pytest
from playwright.sync_api import expect

from accounts.courses.tests.classroom import ANA, CARLA, WEI, join, place, url
from accounts.courses.tests.test_section_columns import MOODLE, listing
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def test_a_course_is_split_into_sections_on_a_phone(open_page, course, teacher, make_user):
    for name in ("Space", "Cells"):
        course.topics.create(name=name).terms.create(text=f"A term of {name}", description="Guess.")
    luis = make_user("luis", role="teacher")
    for each in (ANA, CARLA):
        join(course, each)
    page = open_page(teacher)
    page.goto(url("import", course))
    page.get_by_label("paste").fill(listing(MOODLE))
    page.get_by_role("button", name="See the preview").click()
    expect(page.get_by_label("Lab 1")).not_to_be_checked()
    page.get_by_label("Theory B").uncheck()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("No section (2)")).to_be_visible()
    assert page.locator(".scroll").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    assert_accessible(page)
    page.get_by_role("button", name="Save the roster").click()

    page.get_by_role("link", name="Edit the sections").click()
    page.get_by_label("Name of a new section").fill("Evening")
    page.get_by_role("button", name="Add a section").click()
    expect(page.get_by_label("Name of the section Evening")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Give them one").click()
    expect(page.get_by_role("rowheader")).to_have_count(2)
    page.wait_for_load_state()
    page.get_by_label("Tick everyone").check()
    page.get_by_label("Move those ticked to").select_option(label="Evening")
    assert_accessible(page)
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_text("2 students have been moved.")).to_be_visible()
    assert place(course, WEI).section.name == "Evening"

    page.goto(url("appoint", course))
    page.get_by_label("Their username").fill("luis")
    page.get_by_label("Teacher", exact=True).check()
    page.get_by_label("Evening").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Teacher · Evening")).to_be_visible()

    desk = open_page(luis, "laptop")
    desk.goto(url("terms:list", course))
    desk.get_by_role("switch", name="Space").click()
    expect(desk.get_by_role("switch", name="Space")).to_be_checked()
    assert_accessible(desk)
    page.goto(url("terms:list", course))
    expect(page.get_by_text("Open for Evening")).to_be_visible()
    assert_accessible(page)
    for national_id, terms in ((ANA, 0), (CARLA, 1)):
        phone = open_page(place(course, national_id).user)
        phone.goto(url("terms:list", course))
        expect(phone.get_by_text("A term of")).to_have_count(terms)
