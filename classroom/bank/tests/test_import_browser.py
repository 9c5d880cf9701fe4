from playwright.sync_api import expect

from classroom.bank.files import read_bank
from classroom.bank.tests.reading import PNG, quiz, xml_question
from testing.browser import assert_accessible

TREES = ("Oak", 100), ("Elm", 0), ("None of the above", 0)
FILE = quiz(
    '<question type="category"><category><text>$course$/top/Trees</text></category></question>',
    xml_question("multichoice", "<p>Which tree bears <b>acorns</b>?</p>", *TREES),
    xml_question(
        "multichoice",
        f'Whose leaf? <img src="@@PLUGINFILE@@/a.png" alt="A leaf"><file name="a.png">{PNG}</file>',
        *TREES,
    ),
    xml_question("multichoice", 'Whose bark? <img src="@@PLUGINFILE@@/bark.png">', *TREES),
    xml_question("numerical", r"What is \(\frac{1}{2}\)?", (0.5, 100)),
    xml_question("calculated", "{a} + {b}?"),
)


def test_a_moodle_bank_is_imported_exported_and_put_on_the_board(course, teacher, open_page):
    page = open_page(teacher, "laptop", plain_http=True)
    page.goto(f"/courses/{course.pk}/questions/")
    page.get_by_role("link", name="Import").click()
    file = {"name": "bank.xml", "mimeType": "application/xml", "buffer": FILE.encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("button", name="See the preview").click()

    expect(page.get_by_role("heading", name="4 questions")).to_be_visible()
    expect(page.get_by_text("row 8: “{a} + {b}?” is left out")).to_be_visible()
    expect(page.get_by_text("1 question needs a picture.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save the questions").dblclick()
    expect(page.get_by_role("heading", name="Trees (needs a picture)")).to_be_visible()
    expect(page.get_by_role("heading", name="4 questions")).to_be_visible()

    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download GIFT").click()
    exported = read_bank(download.value.path().read_bytes(), "file")
    assert (len(exported.entries), len(exported.pictures)) == (4, 1)

    page.goto(f"/courses/{course.pk}/modulopoly/")
    page.get_by_role("button", name="Make one from the course's bank").click()
    page.wait_for_url("**/modulopoly/*/")
    page.goto(f"{page.url}questions/")
    expect(page.get_by_role("link", name="Which tree bears acorns?")).to_be_visible()
    expect(page.get_by_text("Whose leaf?")).to_have_count(0)
