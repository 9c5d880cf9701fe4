import pytest

from accounts.courses import queries
from accounts.courses.tests.classroom import (
    ANA,
    BRUNO,
    ROSTER_CSV,
    import_roster,
    join,
    place,
    url,
    user_of,
)
from accounts.courses.tests.test_api import caller

CROSSED = ROSTER_CSV.replace(ANA, "?").replace(BRUNO, ANA).replace("?", BRUNO)


def save(desk, course, text, **answers):
    preview = desk.post(url("import", course), {"text": text}, follow=True)
    sent = {"seen": preview.context["plan"].fingerprint, **answers}
    return desk.post(preview.request["PATH_INFO"], sent)


def roster(course):
    return list(course.places.order_by("pk").values_list("name", "national_id", "user", "removed"))


def test_corrected_ids_are_saved_only_once_the_teacher_has_said_who_is_who(course, desk):
    ana, bruno = user_of(join(course, ANA)), user_of(join(course, BRUNO))
    hers, his, before = place(course, ANA).pk, place(course, BRUNO).pk, roster(course)

    for answers in ({}, {"line_0": hers}, {"line_0": hers, "line_1": hers}, {"line_0": 0}):
        page = save(desk, course, CROSSED, **answers).content.decode()
        assert page.index("account and marks go with") < page.index("Save the roster")
        assert roster(course) == before

    save(desk, course, CROSSED, line_0=hers, line_1=his, missing="remove")
    assert roster(course)[:2] == [
        ("Ana Abad", BRUNO, ana.pk, False),
        ("Bruno Bravo", ANA, bruno.pk, False),
    ]
    assert queries.accounts_known_by(BRUNO) == [ana]


@pytest.mark.parametrize(("missing", "removed"), [("remove", True), ("keep", False)])
def test_somebody_new_takes_the_id_and_neither_account_nor_marks(course, desk, missing, removed):
    ana = user_of(join(course, ANA))
    text = ROSTER_CSV.replace("Ana Abad,ana@", "Dora Díez,dora@")

    save(desk, course, text, line_0="new", missing=missing)

    assert roster(course)[0] == ("Ana Abad", "", ana.pk, removed)
    assert roster(course)[-1] == ("Dora Díez", ANA, None, False)


def test_a_pending_id_gives_no_place_away_and_signs_nobody_in(course, teacher):
    import_roster(course, teacher, "DNI,Name,E-mail\npendiente,Dora Díez,dora@example.org\n")
    dora = user_of(join(course, "dora@example.org"))

    import_roster(course, teacher, "DNI,Name,E-mail\npendiente,Eloy Egea,eloy@example.org\n")

    assert dora.places.get().name == "Dora Díez"
    assert not queries.places_known_by("pendiente")


def test_the_api_saves_no_pairing_unasked_and_takes_the_answers(course, teacher):
    at, before = f"/api/v1/courses/{course.pk}/places/import/", roster(course)
    hers, his = place(course, ANA).pk, place(course, BRUNO).pk

    def send(**more):
        return caller(teacher).post(at, {"text": CROSSED, **more}).json()

    preview = send()
    assert [line["status"] for line in preview["lines"]] == ["in_doubt"] * 2 + ["unchanged"] * 2
    assert [[each["id"] for each in doubt["candidates"]] for doubt in preview["doubts"]] == [
        [hers, his],
        [his, hers],
    ]
    assert send(apply=True, seen=preview["fingerprint"])["code"] == "pairing_needed"
    assert send(apply=True, pairings=[f"0={his}", f"1={his}"])["code"] == "paired_twice"
    assert send(apply=True, pairings=["0=new", "1=new", "2=new"])["code"] == "no_such_pairing"
    assert roster(course) == before

    assert send(apply=True, pairings=[f"0={hers}", f"1={his}"])["saved"]
    assert (place(course, BRUNO).pk, place(course, ANA).pk) == (hers, his)


def test_students_whose_ids_are_all_pending_keep_their_places_when_the_ids_come(course, teacher):
    pending = "DNI,Name\npendiente,Dora Díez\npendiente,Eloy Egea\n00000016Q,Fina Ferrer\n"
    dora, eloy, _ = import_roster(course, teacher, pending).new

    import_roster(course, teacher, "DNI,Name\n00000015S,Eloy Egea\n00000014Z,Dora Díez\n")

    assert (place(course, "00000014Z"), place(course, "00000015S")) == (dora, eloy)
