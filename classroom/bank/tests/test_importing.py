import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from msgspec.structs import replace

from classroom.bank import pictures, queries, scaling, services
from classroom.bank.tests.examples import EIGHT, picture_file
from classroom.bank.tests.reading import PNG, quiz, xml_question

BANK = """$CATEGORY: $course$/top/Tema 1

Capital of Peru? {=Lima ~Quito}

None? {~a ~b}

Snow is white. {T}

$CATEGORY: $course$/top/Ions

Name NO3. {=nitrate}
"""
LEAF = 'Which tree? <img src="@@PLUGINFILE@@/leaf.png">'


@pytest.fixture
def send(desk, course):
    def post(file, apply=True, language="en", **more):
        upload = SimpleUploadedFile("bank.txt", file.encode() if isinstance(file, str) else file)
        address = f"/api/v1/courses/{course.pk}/questions/import/"
        sent = {"file": upload, "apply": apply, **more}
        return desk.post(address, sent, headers={"Accept-Language": language})

    return post


def statuses(response):
    assert response.status_code == 200, response.content
    return [line["status"] for line in response.json()["lines"]]


def filed(course):
    return [(each.text, each.topic.name) for each in queries.questions_of(course)]


def test_a_preview_saves_nothing_and_names_what_is_left_out(send, course):
    preview = send(BANK, apply=False)

    assert statuses(preview) == ["added"] * 3
    assert preview.json()["remarks"] == [
        "bank.txt, row 5: “None?” is left out: it has no right answer."
    ]
    assert not course.topics.exists()


def test_every_question_that_is_left_out_is_named(send, desk, course):
    file = "Fine? {T}" + "".join(f"\n\nBad {n}? {{~a ~b}}" for n in range(30))

    page = desk.post(f"/courses/{course.pk}/questions/import/", {"text": file}, follow=True)

    assert page.text.count("is left out") == 30
    assert len(send(file, apply=False).json()["remarks"]) == 30


def test_questions_join_the_courses_topics_and_a_new_topic_is_closed(send, course, add):
    add(EIGHT["open"], topic="1")

    send(BANK)

    assert [topic for _text, topic in filed(course)] == ["1", "1", "1", "Ions"]
    assert not course.topics.get(name="Ions").is_open


def test_importing_twice_adds_nothing_and_keeps_the_teachers_work(send, course, teacher):
    send(BANK)
    ion = queries.questions_of(course).last()
    edited = replace(ion.content, accepted=("nitrate", "nitrato"), explanation="Mine.")
    services.change(course=course, teacher=teacher, question_id=ion.pk, content=edited, topic="2")

    again = send(BANK, language="es", remove_missing=True)

    assert statuses(again) == ["unchanged"] * 3
    assert queries.questions_of(course).last().content == edited


def test_a_corrected_key_changes_its_question_and_other_choices_make_another(send, course):
    send("Which? {=a ~b}")

    lines = send("Which? {=c ~d}\n\nWhich? {=b ~a}\n\nWhich? {=c ~d}").json()

    assert [line["status"] for line in lines["lines"]] == ["added", "changed"]
    assert lines["lines"][1]["changes"] == {"key": ["a", "b"]}
    assert "comes twice" in lines["remarks"][0]
    assert [question.key for question in queries.questions_of(course)] == ["b", "c"]


def test_a_question_that_lacks_its_picture_waits_in_a_closed_topic_until_a_file_brings_it(
    send, course, add
):
    add(EIGHT["open"], topic="Trees")
    course.topics.update(is_open=True)
    gift = f"$CATEGORY: Trees\n\n{LEAF} {{=Oak ~Elm}}"
    whole = f'{LEAF}<file name="leaf.png">{PNG}</file>'

    send(gift)

    waiting = queries.questions_of(course).last()
    assert (waiting.topic.name, waiting.topic.is_open) == ("Trees (needs a picture)", False)
    assert statuses(send(gift)) == ["unchanged"]
    assert statuses(send(quiz(xml_question("multichoice", whole, ("Oak", 100), ("Elm", 0))))) == [
        "changed"
    ]
    assert queries.questions_of(course).last().picture_key == course.pictures.get().key
    assert statuses(send(gift)) == ["unchanged"]


@pytest.mark.parametrize("kind", ["gift", "xml"])
def test_an_export_imports_again_with_its_pictures(send, desk, course, teacher, add, kind):
    scaled = [scaling.scaled(picture_file(colour=colour)) for colour in ("red", "blue")]
    pictures.keep(course=course, pictures=scaled)
    shown = [
        replace(EIGHT["choice"], picture=pictures.figure_of(each, 'A "map"')) for each in scaled
    ]
    ids = [question.pk for question in add(*EIGHT.values(), *shown)]

    file = desk.get(f"/api/v1/courses/{course.pk}/questions/export/{kind}/").content

    assert file == desk.get(f"/courses/{course.pk}/questions/export/{kind}/?topic=1").content
    assert statuses(send(file)) == ["unchanged"] * 10
    services.remove(course=course, teacher=teacher, ids=ids)
    course.pictures.all().delete()
    assert statuses(send(file)) == ["added"] * 10
    assert statuses(send(file)) == ["unchanged"] * 10
    assert course.pictures.count() == 2
    assert queries.questions_of(course).last().content.picture.description == 'A "map"'


def test_a_file_that_does_not_fit_saves_nothing(send, course, monkeypatch):
    monkeypatch.setattr(services, "MOST_QUESTIONS", 2)

    assert send(BANK).json()["code"] == "too_many_questions"
    assert send("Only a note {~a ~b}").json()["code"] == "bad_file"
    assert not course.topics.exists()


def test_the_page_that_makes_a_course_does_not_ask_for_questions(desk):
    assert list(desk.get("/courses/new/").context["form"].fields) == ["name", "roster", "terms"]


def run(command, path):
    out, errors = StringIO(), StringIO()
    call_command(command, path, stdout=out, stderr=errors)
    return json.loads(out.getvalue()), errors.getvalue()


def test_the_command_prints_plain_text(tmp_path):
    path = tmp_path / "bank"
    path.write_text("<b>Pi</b>? {#3.14:0.01}\n\nNone? {~a ~b}\n\nPair {=a -> 1 =b -> 2}")

    records, errors = run("read_bank", path)

    assert records == [
        {"kind": "number", "text": "Pi?", "right": ["3.14"], "wrong": [], "tolerance": 0.01},
        {"kind": "matching", "text": "Pair", "right": [["a", "1"], ["b", "2"]], "wrong": []},
    ]
    assert "row 3: “None?” is left out" in errors


@pytest.mark.parametrize(
    ("name", "keys", "warning"),
    [
        ("tilde-equals.gift", ["Ebro", "Tenerife"], ""),
        ("gift-hash.gift", ["F#"], "the same text"),
        ("gift-tags.gift", ["Clarín"], ""),
        ("cell-formats.xlsx", ["78%", "1/3"], ""),
        ("feedback-picture.gift", ["Lima"], ""),
        ("refers-to-others.txt", ["a y b"], ""),
        ("kahoot.xlsx", ["Jupiter", "Mercury"], ""),
        ("wooclap.csv", ["Ottawa"], "opinion"),
        ("blank-rows.csv", ["Jupiter"], ""),
    ],
)
def test_both_commands_read_the_samples(samples, name, keys, warning):
    bank, remarks = run("read_bank", samples / "failing" / name)
    cards, left_out = run("read_questions", samples / "failing" / name)

    assert [key for each in bank for key in each["right"]] == keys
    assert [card["answer"] for card in cards] == keys
    assert "<" not in json.dumps([bank, cards])
    assert warning in left_out if warning else not left_out + remarks
