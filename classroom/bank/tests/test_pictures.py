import io
import struct
import zlib
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image

from accounts.courses.services import courses
from classroom.bank import pictures, scaling, services
from classroom.bank.content import Figure
from classroom.bank.models import Picture
from classroom.bank.tests.examples import EIGHT, picture_file
from classroom.terms import services as terms
from refusals import Refused


def opened(data):
    return Image.open(io.BytesIO(data))


def claiming(width, height):
    """A small PNG whose header says that it is this large."""
    data = picture_file()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_a_photo_is_turned_upright_scaled_twice_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Marta at home"

    picture = scaling.scaled(picture_file((2400, 1200), "JPEG", exif=exif, comment="Marta"))

    assert opened(picture.large).size == (picture.width, picture.height) == (960, 1920)
    assert opened(picture.small).size == (400, 800)
    assert b"Marta" not in picture.large + picture.small


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "grey"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), 255),
        ("PNG", "I;16", 128 * 256, 128),
        ("JPEG", "CMYK", (0, 0, 0, 255), 0),
        ("GIF", "L", 100, 100),
        ("BMP", "1", 1, 255),
    ],
)
def test_pictures_as_programs_save_them_keep_their_looks(kind, mode, colour, grey):
    picture = scaling.scaled(picture_file((20, 20), kind, mode, colour))

    assert opened(picture.small).convert("L").getpixel((5, 5)) == pytest.approx(grey, abs=3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole picture"),
        (picture_file(kind="TIFF"), "not a whole picture"),
        (picture_file()[:80], "not a whole picture"),
        (claiming(8000, 8000), "megapixels"),
        (claiming(90_000, 90_000), "megapixels"),
        (bytes(11 * 2**20), "larger than"),
    ],
    ids=lambda each: len(each),
)
def test_what_is_no_fit_picture_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refused) as refusal:
        scaling.scaled(data)

    assert cause in refusal.value.message


@pytest.fixture
def pictured(desk, course, add):
    file = SimpleUploadedFile("cell.png", picture_file())
    sent = desk.post(f"/api/v1/courses/{course.pk}/questions/pictures/", {"file": file})
    [question] = add(replace(EIGHT["choice"], picture=Figure(sent.json()["key"], "A cell")))
    return question


def sees(user, question):
    browser = Client()
    if user:
        browser.force_login(user)
    [status] = {
        browser.get(f"/pictures/{question.picture_key}/{size}.webp").status_code
        for size in ("small", "large")
    }
    return status == 200


def test_a_picture_is_as_secret_as_its_question(course, teacher, student, make_user, pictured):
    everyone = [teacher, student, make_user("other", role="teacher"), None]
    assert pictured.content.picture == Figure(pictured.picture_key, "A cell", 300, 200)
    assert [sees(user, pictured) for user in everyone] == [True, False, False, False]

    terms.set_gate(course=course, teacher=teacher, topics=[pictured.topic], is_open=True)

    assert [sees(user, pictured) for user in everyone] == [True, True, False, False]


def test_a_guest_sees_only_what_was_handed_out(course, pictured, monkeypatch):
    monkeypatch.setattr(pictures, "guest_checks", [lambda request, of: of == course])
    assert not sees(None, pictured)

    services.hand_out(course=course, ids=[pictured.pk])

    assert sees(None, pictured)


@pytest.mark.parametrize("is_handed_out", [True, False])
def test_only_an_activitys_picture_outlives_its_question(
    course, teacher, student, pictured, is_handed_out
):
    services.hand_out(course=course, ids=[pictured.pk] * is_handed_out)
    Picture.objects.update(added_at=timezone.now() - timedelta(days=2))

    services.remove(course=course, teacher=teacher, ids=[pictured.pk])

    assert Picture.objects.exists() == sees(student, pictured) == is_handed_out
    courses.erase(course=course, teacher=teacher, name=course.name)
    assert not Picture.objects.exists()


def test_another_courses_picture_cannot_be_borrowed(teacher, pictured):
    other = courses.create(teacher=teacher, name="Other")

    with pytest.raises(Refused, match="bad_question"):
        services.add(course=other, teacher=teacher, drafts=[services.Draft(pictured.content)])


def test_a_course_keeps_a_picture_once_and_only_so_many(course, pictured, monkeypatch):
    monkeypatch.setattr(pictures, "MEGABYTES_IN_A_COURSE", course.pictures.get().weight / 2**20)

    pictures.keep(course=course, pictures=[scaling.scaled(picture_file())])
    with pytest.raises(Refused, match="too_many_pictures"):
        pictures.keep(course=course, pictures=[scaling.scaled(picture_file(colour="red"))])
