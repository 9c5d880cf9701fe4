import pytest
from django.urls import reverse
from playwright.sync_api import expect

from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def test_after_class_a_teacher_corrects_closes_and_fills_their_gradebook(open_page, room, quiz):
    page = open_page(room.teacher, "laptop")
    phone = open_page(room.places["Fran"].user, color_scheme="dark")
    phone.goto(reverse("marks:mine", args=[room.course.pk]))
    page.goto(reverse("marks:quiz", args=[room.course.pk, quiz.pk]))
    page.on("dialog", lambda dialog: dialog.accept())

    def press(name, role="button"):
        assert_accessible(page)
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.click()

    press("Amend Turn 3", "link")
    page.get_by_label("Words heard").fill("2")
    page.get_by_label("Reason").fill("He answered at the first two words")
    press("Save")
    press("Gil", "link")
    page.get_by_role("textbox", name="Mark").fill("7.5")
    page.get_by_label("Reason").fill("Her phone was dead")
    press("Save")
    press("Fran", "link")
    page.get_by_role("textbox", name="Mark").fill("9")
    page.get_by_label("Reason").fill("For a moment")
    press("Save")
    expect(phone.get_by_role("row", name="Mark 9.00")).to_be_visible()
    room.override(quiz, "Fran", None)
    press("Check attendance", "link")
    press("Everyone was present")
    press("Close the quiz")
    expect(phone.get_by_text("Final", exact=True)).to_be_visible()
    expect(phone.get_by_role("row", name="Mark 8.00", exact=True)).to_be_visible()
    assert_accessible(phone)

    own = b"DNI,Name,Participation\n12345612,Gil,\n12345615,Hugo,\n99999999,Zoe Zeta,\n"
    page.get_by_label("Your gradebook").set_input_files(
        {"name": "own.csv", "mimeType": "text/csv", "buffer": own}
    )
    press("See the preview")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download it filled").click()
    assert (
        b"Gil,7.50\n12345615,Hugo,4.00\n99999999,Zoe Zeta,\n" in download.value.path().read_bytes()
    )

    press("Marks", "link")
    press("Insights", "link")
    assert_accessible(page)


def test_a_long_class_is_searched_on_a_phone_and_hidden_ticks_are_kept(open_page, room):
    for number in range(20):
        name = f"Íñigo Núñez {number}"
        room.places[name] = room.course.places.create(name=name, national_id=f"N{number}", group=0)
    quiz = room.worked_example()
    page = open_page(room.teacher)
    page.goto(reverse("marks:attendance", args=[room.course.pk, quiz.pk]))

    page.get_by_role("searchbox").fill("nunez, INIGO 17")
    page.get_by_role("checkbox").uncheck()
    with page.expect_navigation():
        page.get_by_role("button", name="Save attendance").click()

    assert quiz.participants.filter(present=True).count() == 26
    page.get_by_role("searchbox").fill("Zoe")
    expect(page.get_by_text("No student has that name or ID.")).to_be_visible()
    assert page.locator(".turns").bounding_box()["width"] < page.viewport_size["width"]
    assert_accessible(page)
