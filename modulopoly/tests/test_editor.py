import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.terms.queries import terms_of
from modulopoly import cards, forms, queries, services, standard
from modulopoly.edition import Question
from modulopoly.tests.positions import card

GIFT = b"One? {=a ~b}\n\nDiscuss. {}\n\nTwo? {~a =b}"


@pytest.fixture
def client(client, teacher):
    client.force_login(teacher)
    return client


def faces(edition):
    return [
        each.face for each in cards.make(edition.course, cards.rows_of(edition, closed_too=True))
    ]


def board_form(edition, **changes):
    return {**forms.BoardForm(edition=edition).initial, **changes}


@pytest.mark.parametrize(("way", "size"), [("terms", 6), ("copy", 50), ("none", 0)])
def test_a_new_edition(client, course, way, size):
    sent = {"name": "Mine", "source": "fr", "questions": way}

    assert (
        client.post(f"/courses/{course.pk}/modulopoly/new/", sent, follow=True).status_code == 200
    )

    edition = course.editions.get()
    assert (edition.board.sides[0].name, edition.questions.count()) == ("Rouge", size)


def test_an_edition_of_the_hardest_terms_takes_only_the_courses_own(client, course, teacher):
    foreign = (
        teacher.courses_taught.create(name="Other").topics.create(name="X").terms.create(text="Y")
    )
    ids = [terms_of(course)[0].pk, foreign.pk, "x"]

    client.post(f"/courses/{course.pk}/modulopoly/from-terms/", {"term": ids})

    assert [face.answer for face in faces(course.editions.get())] == ["Comet"]


def test_the_wrong_answers_are_the_terms_described_most_alike(course, edition):
    topic = course.topics.create(name="Networks")
    sizes = {"LAN": "building", "MAN": "city", "WAN": "country", "PAN": "room"}
    for text, size in sizes.items():
        topic.terms.create(text=text, description=f"A network that covers one {size}.")
    topic.terms.create(text="Local net", description="A network that covers one building.")
    for number in range(12):
        topic.terms.create(text=f"Cable {number}", description=f"A wire of class{number}.")

    wrong = cards.Rivals(course).of(topic.terms.get(text="LAN"))

    assert {word.text for word in wrong} == {"MAN", "WAN", "PAN"}


def test_a_new_language_translates_only_what_the_teacher_has_not_written(client, edition):
    own = card("gain 100")
    services.put_chance_card(edition=edition, place=1, card=own)
    services.change(edition=edition, board=standard.edition(edition.language).board)
    sent = board_form(edition, language="fr", module00_name="Routing", module01_price=750)

    client.post(f"{edition.get_absolute_url()}board/", sent)

    edition.refresh_from_db()
    side = edition.board.sides[0]
    assert side.name == "Rouge"
    assert [(each.subject, each.name, each.price) for each in side.modules[:2]] == [
        ("Français", "Routing", 500),
        ("Français", "Littérature", 750),
    ]
    assert edition.chance[0].text.startswith("Vos notes de cours")
    assert edition.chance[1] == own


def test_the_board_is_edited(client, edition):
    sent = board_form(edition, module21_name="Optics", module21_price=750, side2_colour="#112233")

    client.post(f"{edition.get_absolute_url()}board/", sent)

    edition.refresh_from_db()
    side = edition.board.sides[2]
    assert (side.colour, side.modules[1].name, side.modules[1].price) == ("#112233", "Optics", 750)


@pytest.mark.parametrize(
    "flaw",
    [
        {"module00_price": 75},
        {"exam": 5050},
        {"helped": 550},
        {"side0_colour": "red"},
        {"name": "\u200b"},
    ],
)
def test_a_flawed_board_is_refused_and_changes_nothing(client, edition, flaw):
    before = edition.board

    reply = client.post(f"{edition.get_absolute_url()}board/", board_form(edition, **flaw))

    edition.refresh_from_db()
    assert (list(reply.context["form"].errors), edition.board) == (list(flaw), before)


def test_chance_cards_are_added_checked_and_removed(client, edition):
    url = f"{edition.get_absolute_url()}chance/"
    sent = {"text": "A story.", "kind0": "move", "amount0": -2, "kind1": "gain", "amount1": 100}
    assert "amount0" in client.post(f"{url}new/", {**sent, "amount0": 9}).context["form"].errors
    assert "only one of" in client.post(f"{url}new/", {**sent, "kind2": "question"}).text

    client.post(f"{url}new/", sent)
    client.post(f"{url}0/", {"remove": ""})

    edition.refresh_from_db()
    assert (len(edition.chance), edition.chance[-1]) == (30, card("gain 100", "move -2"))
    assert "Gain 100 points. Go back 2 squares." in client.get(url).text


def opened_card(client, edition, place):
    address = f"{edition.get_absolute_url()}chance/{place}/"
    was = client.get(address).context["was"]
    return lambda **values: client.post(address, {"was": was, **values})


@pytest.mark.parametrize("place", [5, 29])
def test_a_chance_card_is_saved_where_it_now_is_after_another_was_removed(client, edition, place):
    before, save = edition.chance, opened_card(client, edition, place)
    opened_card(client, edition, 0)(remove="")

    save(text="A story.", kind0="gain", amount0=100)

    edition.refresh_from_db()
    assert edition.chance == (*before[1:place], card("gain 100"), *before[place + 1 :])


@pytest.mark.parametrize("sent", [{"remove": ""}, {"text": "Mine", "kind0": "roll_again"}])
def test_a_chance_card_that_is_gone_takes_no_other_with_it(client, edition, sent):
    before, stale_tab = edition.chance, opened_card(client, edition, 3)
    opened_card(client, edition, 3)(remove="")

    assert "changed or removed meanwhile" in stale_tab(**sent).text

    edition.refresh_from_db()
    assert edition.chance == (*before[:3], *before[4:])


def test_a_question_is_written_rewritten_and_removed(client, edition):
    url = f"{edition.get_absolute_url()}questions/"
    sent = {"question": "<i>2+2</i>?", "answer": "4", "wrong": "3\r\n5", "also": "four"}
    assert "no wrong answers" in client.post(f"{url}new/", {**sent, "wrong": "4"}).text
    client.post(f"{url}new/", sent)
    row = edition.questions.get(term=None)

    client.post(f"{url}{row.pk}/", {**sent, "wrong": "22"})

    assert faces(edition)[-1] == Question("<i>2+2</i>?", ("4", "22"), "4", ("four",))
    assert "&lt;i&gt;2+2" in client.get(url, {"q": "2+2"}).text
    client.post(f"{url}remove/", {"question": row.pk})
    assert len(faces(edition)) == 6


def test_an_import_is_previewed_names_what_it_leaves_out_and_adds_nothing_twice(client, edition):
    cells = edition.course.topics.get(name="Cells")
    for before in (6, 8):
        file = SimpleUploadedFile("test.gift", GIFT)
        preview = client.post(f"{edition.get_absolute_url()}questions/import/", {"file": file}).url
        assert "test.gift, row 3: “Discuss.”" in client.get(preview).text
        assert len(faces(edition)) == before
        client.post(preview, {"topic": cells.pk})

    assert faces(edition)[6:] == [
        Question("One?", ("a", "b"), "a", topic="Cells"),
        Question("Two?", ("a", "b"), "b", topic="Cells"),
    ]


def test_unknown_columns_are_asked_about(client, edition):
    sent = {"text": "Q;Si;No;Clave\nOne?;x;y;2"}
    preview = client.post(f"{edition.get_absolute_url()}questions/import/", sent).url
    assert 'name="column_3"' in client.get(preview).text

    client.post(
        f"{preview}?header_row=1&column_0=question&column_1=r1&column_2=r2&column_3=br",
        {"topic": ""},
    )

    assert faces(edition)[-1] == Question("One?", ("x", "y"), "y")


def test_an_exported_edition_comes_back_the_same_and_behind_the_same_gate(
    client, course, teacher, edition
):
    exported = client.get(f"{edition.get_absolute_url()}file/").content

    client.post(
        f"/courses/{course.pk}/modulopoly/import/", {"file": SimpleUploadedFile("e.json", exported)}
    )

    again = course.editions.latest("pk")
    assert again != edition
    assert queries.whole(again, teacher, closed_too=True) == queries.whole(
        edition, teacher, closed_too=True
    )
    assert cards.rows_of(again).count() == 4


def test_a_draft_is_for_teachers_and_so_is_the_editor(client, ana, edition):
    client.force_login(ana)
    url = edition.get_absolute_url()
    assert client.get(url).status_code == 200
    assert {
        client.get(url + page).status_code for page in ("board/", "questions/", "mistakes/")
    } == {404}

    services.change(edition=edition, audience="teachers")

    assert client.get(url).status_code == 404


def test_the_list_of_questions_makes_as_many_queries_with_more_of_them(client, edition):
    def count():
        with CaptureQueriesContext(connection) as made:
            client.get(f"{edition.get_absolute_url()}questions/")
        return len(made)

    count()
    few = count()
    deck = [Question(f"{n}?", ("a", "b"), "a", topic="Cells") for n in range(150)]
    services.add_questions(edition=edition, questions=deck)

    assert count() == few


def test_the_api_makes_and_changes_an_edition(client, course, ana):
    def send(method, url, body):
        return getattr(client, method)(url, body, content_type="application/json")

    base = f"/api/v1/courses/{course.pk}/modulopoly/editions/"
    made = send("post", base, {"name": "Mine", "with_questions": False}).json()
    url, board = f"{base}{made['id']}/", made["board"]
    board["amounts"]["exam"] = 75
    assert send("patch", url, {"board": board}).status_code == 400
    board["amounts"]["exam"] = 750
    assert (
        send("patch", url, {"board": board, "chance": made["chance"][:1]}).json()["board"] == board
    )

    send("post", f"{url}terms/", {"terms": [terms_of(course)[0].pk]})
    question = {"question": "Three?", "choices": ["a", "b"], "answer": "c"}
    assert send("post", f"{url}questions/", question).status_code == 400
    send("post", f"{url}questions/", {**question, "answer": "a"})
    reply = client.post(f"{url}questions/import/", {"file": SimpleUploadedFile("q", GIFT)}).json()

    assert (reply["added"], len(reply["left_out"])) == (2, 1)
    listed = client.get(f"{url}questions/").json()["results"]
    assert [each["answer"] for each in listed] == ["Comet", "a", "a", "b"]
    client.force_login(ana)
    assert client.get("/api/v1/modulopoly/editions/").json()["results"][0]["name"] == "Mine"
    assert (send("patch", url, {"name": "Hers"}).status_code, client.delete(url).status_code) == (
        403,
        403,
    )
