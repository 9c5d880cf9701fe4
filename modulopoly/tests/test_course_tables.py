import pytest
from django.urls import reverse

from modulopoly import services
from modulopoly.edition import Question
from tables.models import Table
from testing.tables import a_course

CARD = Question(question="Which layer routes?", choices=("Network", "Link"), answer="Network")


@pytest.fixture
def networks(make_user):
    course, teacher, students = a_course(make_user, "Ana Abad", "Bea Blanco")
    for name in ("Routing", "Transport", "A topic whose name is far too long for a square"):
        course.topics.create(name=name)
    made = {"course": course, "teacher": teacher, "source": "es", "with_questions": False}
    edition = services.copy(**made, name="Packets")
    services.add_questions(edition=edition, questions=[CARD])
    return edition, teacher, students


def press_play(client, edition, student, language="en"):
    client.force_login(student)
    address = f"{edition.get_absolute_url()}play/"
    return client.post(address, headers={"Accept-Language": language})["Location"]


def test_a_new_board_is_named_after_the_courses_topics(networks):
    names = [module.name for side in networks[0].board.sides for module in side.modules]

    assert names[:2] + names[6:7] == ["Routing I", "Routing II", "Transport I"]
    assert (len(set(names)), max(map(len, names))) == (16, 30)


def test_classmates_who_press_play_meet_at_a_table_that_names_its_edition(networks, client):
    edition, _teacher, (ana, bea) = networks

    assert press_play(client, edition, ana) == press_play(client, edition, bea, "fr")
    assert "Packets" in client.get("/play/modulopoly/").text
    assert "Back to the table" in client.get(f"/courses/{edition.course_id}/modulopoly/").text


@pytest.mark.parametrize("how", ["deleted", "draft"])
def test_an_edition_that_goes_closes_its_waiting_rooms(
    networks, client, django_capture_on_commit_callbacks, how
):
    edition, teacher, (ana, _bea) = networks
    press_play(client, edition, ana)

    with django_capture_on_commit_callbacks(execute=True):
        if how == "deleted":
            services.delete(edition=edition, teacher=teacher)
        else:
            services.change(edition=edition, audience="teachers")

    assert Table.objects.get().closed


def test_a_letter_that_the_box_cannot_print_is_named_before_the_download(networks, client):
    edition, teacher, _students = networks
    services.change(edition=edition, name="Packets 网")
    client.force_login(teacher)
    box = reverse("modulopoly:box", args=[edition.course_id, edition.pk])

    assert "Before you print" in client.get(box, {"check": 1}).text
    assert client.get(box).content.startswith(b"%PDF")
    assert '<p class="notice warning' not in client.get("/").text
