import pytest
from playwright.sync_api import expect

from accounts import first_admin
from accounts.courses.models import Course
from classroom.terms import sample
from quiz import queries
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def begin(open_page):
    """Makes the first admin. Gives the page, and the list of the screens that it loads."""
    page, screens = open_page(size="laptop"), []
    page.on("domcontentloaded", lambda _: screens.append(page.url))
    page.goto(first_admin.link_path())
    page.get_by_label("Username").fill("marta")
    page.get_by_label("Password").fill("chalk and cheese")
    page.get_by_role("button", name="Make my account").click()
    return page, screens


def as_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_from_an_empty_site_to_a_running_quiz_in_six_screens(open_page):
    page, screens = begin(open_page)

    page.get_by_label("Name of the course").fill("Ciencias 1ºB / mañana")
    page.get_by_label("Roster").set_input_files(as_file("class.csv", sample.roster_csv()))
    page.get_by_label("Terms").set_input_files(as_file("terms.json", sample.terms_json("es")))
    assert_accessible(page)
    page.get_by_role("button", name="Create the course").click()

    expect(page.get_by_text("Group 1 (12)")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save the roster").click()

    expect(page.get_by_role("heading", name="40 terms")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save the terms").click()

    page.get_by_role("button", name="Start the quiz").click()
    page.wait_for_url(lambda url: url.split("/")[-2].isdigit())

    quiz = queries.running().get()
    assert (quiz.rehearsal, quiz.terms.count(), quiz.participants.count()) == (False, 40, 24)
    assert page.url.endswith(quiz.get_absolute_url())
    assert len(screens) == 6, screens


def test_a_teacher_with_no_files_tries_the_sample_and_edits_its_terms(open_page):
    page, _ = begin(open_page)
    page.get_by_role("button", name="Make a sample course").click()
    expect(page.get_by_role("button", name="Rehearse")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Terms and topics").click()
    page.get_by_role("switch", name="The Earth").click()
    expect(page.get_by_role("switch", name="The Earth")).to_be_checked()
    assert_accessible(page)

    page.get_by_role("link", name="Volcano").click()
    page.get_by_label("Forbidden words").fill("Etna, Vesuvius")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    with page.expect_download() as cards:
        page.get_by_role("link", name="Print its cards").click()

    assert cards.value.suggested_filename == "Science (sample course) - Term cards.pdf"
    topic = Course.objects.get().topics.get(name="The Earth")
    assert topic.terms.get(text="Volcano").forbidden == ["Etna", "Vesuvius"]
