"""Editions that draw on the course's bank."""

import io
import json

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from classroom.activities.kinds import all_kinds
from classroom.bank import services as bank
from classroom.bank.content import Content, Kind
from classroom.bank.tests.examples import EIGHT, choices
from classroom.bank.tests.reading import quiz, xml_question
from classroom.terms.services import set_gate
from documents.errors import FileError
from modulopoly import cards, deals, queries, services
from modulopoly.edition import Question
from modulopoly.models import Deal
from modulopoly.reading import read_questions

PERU = EIGHT["choice"]
SECRET = Content(Kind.CHOICE, "What makes proteins?", choices=choices("*Ribosome", "Vacuole"))
BOTH = Content(Kind.CHOICE, "Mammals?", choices=choices("Cat", "Whale", "Trout", "*a and b"))


@pytest.fixture
def make(course, teacher):
    def edition_of(**by_topic):
        drafts = [bank.Draft(each, topic) for topic, some in by_topic.items() for each in some]
        bank.add(course=course, teacher=teacher, drafts=drafts)
        return services.from_the_bank(course=course, teacher=teacher, name="Ours", source="en")

    return edition_of


def faces(edition, **options):
    return [card.face for card in cards.make(edition.course, cards.rows_of(edition, **options))]


def printed(client, edition, query=""):
    pdf = client.get(f"{edition.get_absolute_url()}box/{query}").content
    return "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


def test_an_edition_takes_what_a_card_can_ask_and_follows_the_bank(make, course, teacher):
    drawn = [replace(PERU, text=text) for text in (r"$\frac{1}{2}$?", "So?\n```\nx\n```")]
    edition = make(Space=[*EIGHT.values(), *drawn])
    [row] = edition.questions.all()

    assert faces(edition) == [
        Question("What is the capital of Peru?", ("Lima", "Quito", "Cusco"), "Lima", topic="Space")
    ]
    assert services.add_from_bank(edition=edition, question_ids=[row.banked_id]) == 0
    bank.change(course=course, teacher=teacher, question_id=row.banked_id, content=SECRET)
    assert faces(edition)[0].answer == "Ribosome"
    bank.change(course=course, teacher=teacher, question_id=row.banked_id, content=EIGHT["open"])
    assert (faces(edition), queries.editions_in(course, teacher).get().size) == ([], 0)


@pytest.mark.slow
def test_a_closed_topics_questions_reach_no_game_file_or_box(make, sit, client, teacher, ana, bea):
    edition = make(Space=[PERU, BOTH], Cells=[SECRET])
    services.change(edition=edition, downloadable=True)
    client.force_login(ana)
    listed = queries.editions_in(edition.course, ana).get()

    assert (listed.open_size, listed.size) == (2, 3)
    assert "proteins" not in str(sit(ana, bea, edition=edition.pk).state)
    assert b"proteins" not in client.get(f"{edition.get_absolute_url()}file/").content
    box = printed(client, edition, "?closed")
    assert "proteins" not in box
    assert "A. Cat B. Whale C. Trout D. a and b" in " ".join(box.split())
    client.force_login(teacher)
    assert "proteins" in printed(client, edition, "?closed")


@pytest.mark.parametrize("way", ["closed", "moved", "removed and closed"])
def test_a_game_under_way_loses_a_question_that_goes_behind_the_gate(
    make, sit, course, teacher, ana, bea, way, django_capture_on_commit_callbacks
):
    gate = {"course": course, "teacher": teacher, "topics": [course.topics.get(name="Cells")]}
    set_gate(**gate, is_open=True)
    edition = make(Space=[PERU], Cells=[SECRET])
    secret = edition.questions.latest("pk").banked_id
    game = sit(ana, bea, edition=edition.pk)
    while game.until_asked(0).answer != "Ribosome":
        game.step()

    with django_capture_on_commit_callbacks(execute=True):
        if way == "moved":
            bank.change(course=course, teacher=teacher, question_id=secret, topic="Next week")
        else:
            bank.remove(course=course, teacher=teacher, ids=[secret] * (way != "closed"))
            set_gate(**gate, is_open=False)

    assert game.card.answer == "Lima"
    assert "proteins" not in json.dumps(game.seen_by(ana))


def test_a_question_that_an_activity_has_still_to_ask_is_kept_out(make, sit, ana, bea, monkeypatch):
    edition = make(Space=[PERU, SECRET])
    before = sit(ana, bea, edition=edition.pk)
    secret = edition.questions.latest("pk").banked_id

    monkeypatch.setattr(next(iter(all_kinds())), "withheld", lambda *_: [secret])

    assert [face.answer for face in faces(edition)] == ["Lima"]
    assert queries.editions_in(edition.course, ana).get().open_size == 1
    assert cards.closed_among(edition.course, deals.sources_of(Deal.objects.get(pk=before.id))) == [
        1
    ]


def test_choices_that_name_each_other_are_never_shuffled(make, sit, ana, bea):
    game = sit(ana, bea, edition=make(Space=[BOTH]).pk)

    for _ in range(3):
        game.until_asked(0)
        assert game.state.asking.order == (0, 1, 2, 3)
        game.step()


@pytest.mark.parametrize(
    "file",
    [
        "¿Cuáles?\na) Gato\nb) Ballena\nc) a y b\nANSWER: C",
        quiz(
            xml_question(
                "multichoice", "Q?", (1, 0), (2, 100), more="<shuffleanswers>0</shuffleanswers>"
            )
        ),
    ],
    ids=["aiken", "xml"],
)
def test_an_imported_question_keeps_its_order_through_an_edit(client, teacher, edition, file):
    [card] = read_questions(file.encode(), "file").questions
    services.add_questions(edition=edition, questions=[card])
    client.force_login(teacher)
    address = f"{edition.get_absolute_url()}questions/{edition.questions.latest('pk').pk}/"

    form = client.get(address).context["form"].initial
    client.post(address, {**form, "question": "Which?", "topic": ""})

    assert card.in_order
    assert faces(edition)[-1] == replace(card, question="Which?")


def test_a_picture_beside_the_text_is_not_lost_in_silence():
    file = quiz(xml_question("multichoice", "Q?", (1, 0), (2, 100), more="<image>a.png</image>"))

    with pytest.raises(FileError, match="needs a picture"):
        read_questions(file.encode(), "file")


def test_the_page_and_the_api_add_from_the_bank(client, course, teacher, edition):
    drafts = [bank.Draft(PERU, "Maps"), bank.Draft(SECRET, "Cells")]
    peru, secret = bank.add(course=course, teacher=teacher, drafts=drafts)
    client.force_login(teacher)
    api = f"/api/v1/courses/{course.pk}/modulopoly/editions/{edition.pk}"

    page = client.post(
        f"{edition.get_absolute_url()}questions/bank/", {"topics": peru.topic_id}, follow=True
    )
    added = client.post(f"{api}/bank/", {"questions": [peru.pk, secret.pk]}, "application/json")

    assert f"/questions/{peru.pk}/" in page.text
    assert added.json()["added"] == 1
    row = edition.questions.latest("pk")
    assert client.put(f"{api}/questions/{row.pk}/", {}, "application/json").status_code == 404
