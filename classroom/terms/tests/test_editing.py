import io
import json

import pytest
from django.test import Client
from django.utils import translation
from pypdf import PdfReader

from accounts.courses import queries as roster
from accounts.courses.models import Place
from accounts.courses.tests.classroom import url
from classroom.terms import queries, sample, services
from classroom.terms.blanking import GAP, blank_out
from classroom.terms.importing import TERMS
from classroom.terms.models import Term
from classroom.terms.signals import gate_moved
from documents.tabular import Choice
from quiz.models import Quiz
from quiz.services import start_quiz
from refusals import Refused


@pytest.fixture
def teacher(make_user):
    return make_user("marta", role="teacher")


@pytest.fixture
def course(teacher):
    return sample.make_sample_course(teacher, with_history=False)


@pytest.fixture
def desk(client, teacher):
    client.force_login(teacher)
    return client


@pytest.fixture
def phone(course, make_user):
    place = course.places.first()
    place.user = make_user("ana")
    place.save()
    client = Client()
    client.force_login(place.user)
    return client


def import_terms(course, content, *, remove_missing=True):
    read = TERMS.read(content, "terms", Choice())
    teacher = course.teachers.get()
    return TERMS.save(course=course, teacher=teacher, read=read, remove_missing=remove_missing)


def term(course, text):
    return queries.terms_of(course).get(text=text)


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_sample_course_is_whole_in_each_language(teacher, language):
    with translation.override(language):
        course = sample.make_sample_course(teacher)

    terms = queries.terms_of(course)
    assert [topic.size for topic in queries.topics_visible_to(teacher, course)] == [8] * 5
    assert terms[3].text == {"en": "Password", "es": "Contraseña", "fr": "Mot de passe"}[language]
    assert not [each for each in terms if GAP in blank_out(each.description, each.text)]
    count = roster.head_count(course)
    assert (count["group_0"], count["group_1"]) == (12, 12)


def test_the_export_imports_again_with_no_change(course, desk):
    exported = desk.get(url("terms:export", course)).content

    plan = import_terms(course, exported)

    assert len(plan.by_status["unchanged"]) == len(plan.lines) == 40


def test_importing_again_keeps_each_terms_row_and_rulings(course):
    before = {each.text: each.pk for each in queries.terms_of(course)}
    queries.terms_of(course).filter(text="Comet").update(clue_overrides={"tail": False})
    listed = {each["termino"]: each for each in json.loads(sample.terms_json("en"))}
    listed["Comet"] |= {"descripcion": "A dirty snowball.", "tema": "Life"}
    listed["Browser"]["termino"] = "Web browser"
    del listed["Echo"]

    plan = import_terms(course, json.dumps(list(listed.values())).encode())

    assert (plan.new, len(plan.altered), [each.text for each in plan.missing]) == ([], 2, ["Echo"])
    comet = term(course, "Comet")
    assert (comet.pk, comet.topic.name) == (before["Comet"], "Life")
    assert comet.clue_overrides == {"tail": False}
    assert term(course, "Web browser").pk == before["Browser"]
    assert queries.terms_of(course).count() == 39

    import_terms(course, sample.terms_json("en"))
    assert {each.text: each.pk for each in queries.terms_of(course)} == before


def test_a_list_without_topics_leaves_terms_in_theirs(course):
    import_terms(course, b"Comet\tA dirty snowball.\nQuasar\tVery bright.\n", remove_missing=False)

    assert term(course, "Comet").topic.name == "Space"
    assert not term(course, "Quasar").topic.is_open


def test_the_preview_warns_of_terms_that_students_would_see_at_once(course, desk):
    text = "Term;Topic;Description\nQuasar;Space;Very bright.\nLava;The Earth;Very hot.\n"

    preview = desk.post(url("terms:import", course), {"text": text}, follow=True)

    assert preview.context["summary"]["shown_at_once"] == 1
    assert queries.terms_of(course).count() == 40


def seen_by(phone, course):
    """Every way in which a student reads terms."""
    at, earth = f"/api/v1/courses/{course.pk}", course.topics.get(name="The Earth")
    pages = [url("terms:list", course), f"{at}/terms/"]
    pages += [f"{pages[0]}?topic={earth.pk}", f"{pages[0]}?search=crust"]
    texts = [phone.get(page).content.decode() for page in pages]
    cards = (
        url("terms:cards", course),
        url("terms:topic_cards", course, earth),
        f"{at}/terms/cards/",
    )
    for reply in map(phone.get, cards):
        sheets = PdfReader(io.BytesIO(reply.content)).pages if reply.status_code == 200 else []
        texts.append("".join(sheet.extract_text() for sheet in sheets))
    return texts


@pytest.mark.slow
def test_a_closed_topic_reaches_no_student(course, desk, phone, django_capture_on_commit_callbacks):
    volcano, heard = term(course, "Volcano"), []
    assert not any("Volcano" in text for text in seen_by(phone, course))
    assert "Earth" not in phone.get(f"/api/v1/courses/{course.pk}/topics/").content.decode()
    assert phone.get(f"/api/v1/courses/{course.pk}/terms/{volcano.pk}/").status_code == 404
    assert phone.get(url("terms:export", course)).status_code == 404

    def listen(course_id, **_):
        heard.append(course_id)

    gate_moved.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        desk.post(url("terms:topic_gate", course, volcano.topic), {"open": "yes"})
    gate_moved.disconnect(listen)

    assert all("Volcano" in text for text in seen_by(phone, course))
    assert heard == [course.pk]


def test_a_topic_that_was_emptied_is_closed_when_it_is_filled_again(course, teacher, desk):
    desk.post(url("terms:remove_topic", course, course.topics.get(name="Space")))
    assert queries.terms_of(course).count() == 32

    made = services.add(course=course, teacher=teacher, text="Q", topic="Space", description="Far.")

    assert made not in queries.open_terms(course)


def test_accepted_answers_are_set_on_the_page_and_by_the_api(course, desk):
    comet = term(course, "Comet")
    page, api = url("terms:edit", course, comet), f"/api/v1/courses/{course.pk}/terms/{comet.pk}/"
    sent = {"text": "Comet", "topic": "7", "description": "Icy."}

    desk.post(page, {**sent, "accepted": "3,5\r\n\r\n dirty  snowball\r\n3,5"})
    desk.post(page, sent)
    assert desk.get(api).json()["accepted"] == ["3,5", "dirty snowball"]

    assert (
        "At most 20" in desk.post(page, {**sent, "accepted": "\n".join(map(str, range(21)))}).text
    )
    desk.patch(api, {"accepted": ["Halley"]}, content_type="application/json")
    assert "Halley</textarea>" in desk.get(page).text
    desk.post(page, {**sent, "accepted": ""})
    assert term(course, "Comet").accepted == []


def test_a_term_is_added_edited_removed_and_put_back(course, desk):
    sent = {
        "text": "<i>Quasar</i>",
        "topic": "7",
        "description": "Far.",
        "forbidden": "cuásar, ,qso",
    }
    desk.post(url("terms:add", course), sent)
    quasar = term(course, "<i>Quasar</i>")
    assert (quasar.topic.title, quasar.forbidden) == ("Topic 7", ["cuásar", "qso"])
    assert b"&lt;i&gt;Quasar" in desk.get(url("terms:list", course)).content

    desk.post(url("terms:edit", course, quasar), {**sent, "text": "Quasar"})
    desk.post(url("terms:remove", course, quasar))
    assert quasar not in queries.terms_of(course)
    desk.post(url("terms:restore", course, quasar))

    assert term(course, "Quasar") == quasar


def test_a_topic_cannot_take_anothers_name(course, teacher):
    with pytest.raises(Refused, match="topic_name_taken"):
        services.rename_topic(topic=course.topics.first(), teacher=teacher, name="Space")


def test_terms_through_the_api(course, desk):
    at, json_body = f"/api/v1/courses/{course.pk}", {"content_type": "application/json"}
    sent = {"text": "Quasar", "topic": "Far", "description": "Very bright."}
    made = desk.post(f"{at}/terms/new/", sent, **json_body).json()
    far = desk.get(f"{at}/topics/").json()[-1]

    changed = desk.patch(f"{at}/topics/{far['id']}/", {"name": "9", "is_open": True}, **json_body)
    assert changed.json() == {"id": far["id"], "name": "9", "is_open": True}
    edited = desk.patch(f"{at}/terms/{made['id']}/", {"expansion": "QSO"}, **json_body).json()
    assert (edited["topic"], edited["expansion"], edited["text"]) == ("9", "QSO", "Quasar")


def test_a_real_courses_terms_import_and_import_again(course, samples):
    content = (samples / "public/dixitnet/terminos.json").read_bytes()
    import_terms(course, content)

    assert queries.terms_of(course).count() == 91
    assert len(import_terms(course, content).by_status["unchanged"]) == 91


@pytest.mark.parametrize(
    ("description", "name", "shown"),
    [
        ("Las Órbitas son curvas; la orbita.", "órbita", "Las _ son curvas; la _."),
        ("Una red de redes, no una pared.", "Red", "Una _ de _, no una pared."),
        ("An AS, such as a campus.", "AS", "An _, such as a campus."),
        ("Black-holes bend light.", "black hole", "_ bend light."),
    ],
)
def test_a_description_does_not_give_its_term_away(description, name, shown):
    assert blank_out(description, name, "") == shown.replace("_", GAP)


def test_the_demo_waits_for_the_first_admin_and_speaks_their_language(make_user):
    sample.add_demo()
    sample.add_demo()
    assert not make_user("luis", role="teacher").courses_taught.exists()

    with translation.override("fr"):
        course = make_user("marta", role="admin").courses_taught.get()

    assert queries.terms_of(course)[0].text == "Routeur"
    assert (queries.terms_of(course).count(), course.places.count()) == (40, 24)
    assert type(course).objects.count() == 1


def test_a_course_is_erased_with_its_terms_and_its_running_quiz(course, teacher, desk):
    start_quiz(course=course, teacher=teacher)

    desk.post(url("erase", course), {"name": course.name})

    assert not any(rows.exists() for rows in (Term.with_removed, Quiz.objects, Place.objects))


def test_cards_warn_of_what_the_font_lacks_before_they_download(course, desk):
    term = queries.terms_of(course).last()
    Term.objects.filter(pk=term.pk).update(description="In Chinese, 网")

    warning = desk.get(url("terms:cards", course))

    assert warning.context["unprintable"] == [(term, ["网"])]
    assert url("terms:edit", course, term) in warning.text
    assert desk.get(url("terms:cards", course) + "?anyway").content.startswith(b"%PDF")
    other = course.topics.exclude(pk=term.topic_id).first()
    assert desk.get(url("terms:topic_cards", course, other)).content.startswith(b"%PDF")
