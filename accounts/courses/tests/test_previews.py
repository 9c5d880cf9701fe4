"""What every import's preview offers: another encoding, and a way back to a file left unsaved."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.courses.models import Course
from accounts.courses.tests.classroom import ANA, ROSTER_CSV, url

TURKISH = f"DNI;Name\n{ANA};Ayşe Yılmaz\n".encode("cp1254")
TERMS = "Term;Description\nIşık;Gözle görülen dalga\n"


def file(content):
    return SimpleUploadedFile("list.csv", content)


@pytest.fixture
def empty(teacher):
    return teacher.courses_taught.create(name="Optics")


@pytest.mark.parametrize(
    ("page", "content", "saved"),
    [
        ("import", TURKISH, lambda course: course.places.get().name == "Ayşe Yılmaz"),
        (
            "terms:import",
            TERMS.encode("cp1254"),
            lambda c: c.topics.get().terms.get().text == "Işık",
        ),
    ],
    ids=["roster", "terms"],
)
def test_an_assumed_encoding_is_said_and_can_be_changed(desk, empty, page, content, saved):
    preview = desk.post(url(page, empty), {"file": file(content)}, follow=True)
    assert "its encoding was assumed" in preview.text
    assert any(f"Turkish (Windows 1254): {word}" in preview.text for word in ("Ayşe", "Işık"))

    address = f"{preview.request['PATH_INFO']}?encoding=cp1254"
    assert "its encoding was assumed" not in desk.get(address).text
    assert desk.get(f"{address}&ask=1").text.count('name="encoding" value="cp1254"') == 1

    desk.post(address)
    assert saved(empty)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_not_asked_about(desk, empty, encoding):
    sent = {"file": file(TURKISH.decode("cp1254").encode(encoding))}
    preview = desk.post(url("import", empty), sent, follow=True)
    assert "Ayşe Yılmaz" in preview.text
    assert "another encoding" not in preview.text


def test_the_api_takes_an_encoding(desk, empty):
    def preview(**more):
        address = f"/api/v1/courses/{empty.pk}/places/import/"
        return desk.post(address, {"file": file(TURKISH), **more}).json()

    assert "its encoding was assumed" in preview()["remarks"][0]
    assert preview(encoding="cp1254")["lines"][0]["name"] == "Ayşe Yılmaz"
    assert "no encoding called" in preview(encoding="klingon")["detail"]


def test_going_back_during_the_first_import_keeps_the_terms(desk):
    sent = {"name": "Optics", "roster": file(ROSTER_CSV.encode()), "terms": file(TERMS.encode())}
    roster_preview = desk.post(url("new"), sent)["Location"]
    terms_preview = desk.post(roster_preview)["Location"]
    course = Course.objects.get()

    assert desk.get(roster_preview)["Location"] == terms_preview
    assert terms_preview in desk.get(url("course", course)).text

    desk.post(terms_preview)
    assert course.topics.get().terms.get().text == "Işık"
    assert "has not been saved yet" not in desk.get(url("course", course)).text
