"""Nothing of a closed topic reaches a student, whichever way they come."""

import json
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from accounts import personal_data
from classroom.terms import services as terms
from classroom.terms.signals import gate_moved
from modulopoly import cards, downloads, services
from modulopoly.edition import Question
from modulopoly.models import Deal
from modulopoly.reading import read_edition
from refusals import Refused
from tables import audit, replays, snapshots
from tables.dealer import dealing
from tables.models import Table
from tables.services import open_table

SECRETS = ("Ribosome", "Vacuole", "of Cells", "Mitosis")


@pytest.fixture
def edition(edition):
    filed = Question("How do cells split?", ("Mitosis", "Fusion"), "Mitosis", topic="Cells")
    services.add_questions(edition=edition, questions=[filed])
    services.change(edition=edition, downloadable=True)
    return edition


def set_open(course, **topics):
    for name, is_open in topics.items():
        course.topics.filter(name=name).update(is_open=is_open)
    gate_moved.send(sender=type(course), course_id=course.pk)


def leaks(text):
    return [secret for secret in SECRETS if secret in text]


def text_at(client, url):
    reply = client.get(url)
    assert reply.status_code == 200
    if reply["Content-Type"] != "application/pdf":
        return reply.text
    return "".join(page.extract_text() for page in PdfReader(BytesIO(reply.content)).pages[8:10])


@pytest.mark.parametrize(
    "path",
    [
        "/courses/{}/modulopoly/{}/file/",
        "/courses/{}/modulopoly/{}/box/?closed=1",
        "/api/v1/courses/{}/modulopoly/editions/{}/questions/",
        "/api/v1/courses/{}/modulopoly/editions/{}/file/",
        "/api/v1/courses/{}/modulopoly/editions/{}/box/?closed=true",
    ],
)
def test_files_boxes_and_the_api(client, ana, teacher, course, edition, path):
    url = path.format(course.pk, edition.pk)
    client.force_login(teacher)
    assert leaks(text_at(client, url)) == list(SECRETS)

    client.force_login(ana)
    text = text_at(client, url)
    assert ("Comet" in text, leaks(text)) == (True, [])

    services.change(edition=edition, downloadable=False)
    assert client.get(url).status_code == 403


def test_a_small_topic_borrows_wrong_answers_from_open_topics_only(course, edition):
    course.topics.create(name="Rocks").terms.create(text="Basalt", description="Dark.")
    set_open(course, Cells=True)

    deck = cards.make(course, cards.rows_of(edition))

    assert all(len(card.face.choices) == 4 for card in deck if card.source.terms)
    assert "Basalt" not in str(deck)


def test_a_borrowed_wrong_answer_keeps_its_gate_through_a_file(teacher, course, edition):
    set_open(course, Cells=True)
    exported = downloads.file_of(edition, teacher).content
    again = services.create(course=course, teacher=teacher, whole=read_edition(exported, "f")[0])

    set_open(course, Space=False)

    deck = cards.make(course, cards.rows_of(again))
    assert {choice for card in deck for choice in card.face.choices} == {
        *("Ribosome", "Vacuole", "Mitosis", "Fusion")
    }
    assert again.questions.count() == edition.questions.count()


def test_a_description_does_not_name_its_own_term(course, edition):
    [card, *_] = cards.make(course, cards.rows_of(edition))

    assert card.face.question == "The _____ is thing 0 of Space."
    assert card.face.choices == ("Comet", "Galaxy", "Nebula", "Planet")


def test_not_even_a_teachers_table_asks_about_a_closed_topic(sit, teacher, ana, edition):
    assert not leaks(str(sit(teacher, ana, edition=edition.pk).state))


def test_with_every_topic_closed_no_table_opens(course, ana, edition):
    set_open(course, Space=False)

    with pytest.raises(Refused, match="no_questions"):
        open_table(game="modulopoly", host=ana, options={"edition": edition.pk})


@pytest.mark.slow
def test_a_topic_closed_in_mid_game_leaves_the_game_and_its_replay(sit, course, ana, bea, edition):
    set_open(course, Cells=True)
    game = sit(ana, bea, edition=edition.pk)
    while not leaks(game.until_asked(0).question):
        game.step()

    set_open(course, Cells=False)

    for _ in range(60):
        assert not leaks(json.dumps(game.seen_by(ana)))
        game.step()
    assert not audit.run().problems

    set_open(course, Space=False)
    table = Table.objects.get(pk=game.id)
    assert table.closed
    set_open(course, Space=True)
    assert "of Space" in (replay := whole_replay(game, ana))
    assert not leaks(replay)
    set_open(course, Cells=True)
    assert leaks(whole_replay(game, ana))


def finish_showing_a_secret(sit, ana, bea, edition):
    game = sit(ana, bea, edition=edition.pk)
    while not leaks(game.until_asked(0).question):
        game.step()
    with dealing(game.id) as dealer:
        dealer.close()
    return game


@pytest.mark.slow
def test_finished_games_are_not_rewritten_and_still_hide_a_closed_topic(
    sit, course, teacher, ana, bea, edition, django_capture_on_commit_callbacks
):
    def queries_of_an_edit():
        term = course.topics.get(name="Cells").terms.first()
        with (
            CaptureQueriesContext(connection) as queries,
            django_capture_on_commit_callbacks(execute=True),
        ):
            terms.change(course=course, teacher=teacher, term=term, expansion="Edited")
        return len(queries)

    set_open(course, Cells=True)
    game = finish_showing_a_secret(sit, ana, bea, edition)
    few = queries_of_an_edit()
    for _ in range(9):
        with dealing(sit(ana, bea, edition=edition.pk).id) as dealer:
            dealer.close()
    with django_capture_on_commit_callbacks(execute=True):
        assert leaks(whole_replay(game, ana))
    versions = list(Table.objects.values_list("pk", "version"))

    assert queries_of_an_edit() == few
    set_open(course, Cells=False)

    assert list(Table.objects.values_list("pk", "version")) == versions
    assert not leaks(whole_replay(game, ana))
    assert not leaks(json.dumps(game.seen_by(ana)))

    personal_data.erase_course(course)
    Deal.objects.update(course=None)
    assert not leaks(whole_replay(game, ana))


def whole_replay(game, user):
    frames, more = [], True
    while more:
        page, more = replays.page(snapshots.load(game.id).table, user, len(frames))
        frames += page
    return str(frames)


def test_a_copy_for_another_course_leaves_closed_topics_behind(teacher, course, edition):
    other = teacher.courses_taught.create(name="Another")
    chosen = {"teacher": teacher, "source": edition, "name": "Copy", "with_questions": True}

    here, there = services.copy(course=course, **chosen), services.copy(course=other, **chosen)

    assert (here.questions.count(), there.questions.count()) == (7, 4)
    assert cards.rows_of(here).count() == 4


@pytest.fixture
def monday(course, ana, bea, enrol):
    """Ana's section, and Cai's, to which alone Cells is open. Bea is Tuesday's."""
    monday, tuesday = (course.sections.create(name=name) for name in ("Monday", "Tuesday"))
    enrol("Cai")
    course.places.update(section=monday)
    course.places.filter(user=bea).update(section=tuesday)
    course.topics.get(name="Cells").open_for.add(monday)
    return monday


def test_a_table_has_what_is_open_to_all_its_players(sit, monday, teacher, ana, bea, edition):
    cai = monday.places.get(name="Cai").user

    assert leaks(str(sit(ana, cai, edition=edition.pk).state))
    assert leaks(str(sit(teacher, ana, edition=edition.pk).state))
    assert not leaks(str(sit(ana, bea, edition=edition.pk).state))
    assert not leaks(str(sit(teacher, guests=["Class"], edition=edition.pk).state))


def test_a_file_has_what_is_open_to_ones_section(client, monday, course, ana, bea, edition):
    for student, seen in ((ana, list(SECRETS)), (bea, [])):
        client.force_login(student)
        assert leaks(text_at(client, f"/courses/{course.pk}/modulopoly/{edition.pk}/file/")) == seen


@pytest.mark.parametrize("open_to_all_at_first", [False, True])
def test_who_watches_another_section_play_is_not_shown_its_topics(
    sit, monday, course, ana, bea, edition, open_to_all_at_first
):
    set_open(course, Cells=open_to_all_at_first)
    game = sit(ana, monday.places.get(name="Cai").user, edition=edition.pk)
    while not leaks(game.until_asked(0).question):
        game.step()

    set_open(course, Cells=False)

    assert leaks(json.dumps(game.seen_by(ana)))
    assert not leaks(json.dumps(game.seen_by(bea)))
    with dealing(game.id) as dealer:
        dealer.close()
    assert leaks(whole_replay(game, ana))
    assert not leaks(whole_replay(game, bea))
