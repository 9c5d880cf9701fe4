import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.courses import queries, signals
from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Upload
from accounts.courses.roster_file import Roster, Student
from accounts.courses.services import courses, places
from accounts.courses.tests.classroom import (
    ANA,
    BRUNO,
    CARLA,
    ROSTER_CSV,
    WEI,
    claim,
    import_roster,
    join,
    place,
    url,
    user_of,
)
from refusals import Refused

TWO_MORE_ONE_GONE = ROSTER_CSV.replace(f"{BRUNO},Bruno Bravo,bruno@example.org\n", "") + (
    "00000014Z,Dora Díez,\n00000015S,Eloy Egea,\n"
)


def paste(desk, course, text):
    return desk.post(url("import", course), {"text": text}, follow=True)


def save(desk, preview, **more):
    address = f"{preview.request['PATH_INFO']}?{preview.request['QUERY_STRING']}"
    return desk.post(address, {"seen": preview.context["plan"].fingerprint, **more})


def listed(course):
    return {each.name: each.group for each in queries.roster(course)}


def test_nothing_is_saved_before_the_preview_is_agreed(teacher, desk):
    course = courses.create(teacher=teacher, name="Optics")
    file = SimpleUploadedFile("class.csv", ROSTER_CSV.encode("utf-16"))

    preview = desk.post(url("import", course), {"file": file}, follow=True)
    assert preview.context["summary"] == {"group_0": 2, "group_1": 2, "no_group": 0}
    assert not course.places.exists()

    save(desk, preview)
    assert listed(course) == {"Ana Abad": 0, "Bruno Bravo": 1, "Carla Cano": 0, "Wei Wang": 1}
    assert not Upload.objects.exists()


def test_importing_again_loses_nobodys_account_and_lets_them_come_back(course, teacher, desk):
    ana, bruno = join(course, ANA), join(course, BRUNO)
    before = dict(course.places.values_list("pk", "user"))

    preview = paste(desk, course, TWO_MORE_ONE_GONE)
    plan = preview.context["plan"]
    assert [each.name for each in plan.new] == ["Dora Díez", "Eloy Egea"]
    assert [each.name for each in plan.missing] == ["Bruno Bravo"]
    save(desk, preview, missing="remove")

    assert before.items() <= dict(course.places.values_list("pk", "user")).items()
    assert ana.get(url("course", course)).status_code == 200
    assert bruno.get(url("course", course)).status_code == 404

    import_roster(course, teacher, ROSTER_CSV)
    assert bruno.get(url("course", course)).status_code == 200


def test_a_few_pasted_lines_do_not_offer_to_remove_everybody_else(course, desk):
    preview = paste(desk, course, "00000014Z\tDora Díez\n00000015S\tEloy Egea")

    assert not preview.context["plan"].looks_whole
    save(desk, preview, missing="keep")
    assert len(listed(course)) == 6


@pytest.mark.parametrize(
    ("line", "is_ana"),
    [
        (f"{ANA},Ana Abad Ríos,new@example.org", True),
        ("00000020C,Ana Abad,", True),
        ("00007777A,A. Abad,ana@example.org", True),
        ('***0001**,"ABAD, ANA",', True),
        ("00007777A,Ana Abad,another.ana@example.org", False),
    ],
)
def test_a_corrected_line_keeps_its_place_and_a_namesake_does_not_get_it(
    course, teacher, line, is_ana
):
    ana = place(course, ANA)

    [imported] = import_roster(course, teacher, f"DNI,Name,E-mail\n{line}\n").lines

    assert (imported.item.pk == ana.pk) == is_ana


def test_importing_again_keeps_what_the_teacher_set_and_the_file_lacks(course, teacher, desk):
    desk.post(url("move", course, place(course, ANA)), {"group": "1"})

    plan = import_roster(course, teacher, f"DNI,Name\n{ANA},Ana Abad\n", remove_missing=False)

    assert not plan.altered
    assert (place(course, ANA).group, place(course, ANA).email) == (1, "ana@example.org")


def test_a_preview_that_has_gone_stale_saves_nothing(course, teacher, desk):
    preview = paste(desk, course, TWO_MORE_ONE_GONE)
    places.add(course=course, teacher=teacher, name="Zoé Zamora")

    assert save(desk, preview, missing="remove").status_code == 409
    assert len(listed(course)) == 5


def test_an_ambiguous_file_asks_which_column_is_which(course, desk):
    question = paste(desk, course, "Quién;Clave\nDora Díez;AB-14\nEloy Egea;AB-15\n")
    assert question.context["rows"][1] == (2, ["Dora Díez", "AB-14"])
    address = question.request["PATH_INFO"]

    assert "doubt" in desk.get(address, {"column_0": "id", "column_1": "id"}).context
    save(desk, desk.get(address, {"column_0": "name", "column_1": "id", "header_row": 1}))

    assert listed(course).items() >= {"Dora Díez": 0, "Eloy Egea": 1}.items()
    assert len(listed(course)) == 6


def test_the_teacher_can_correct_columns_that_the_reader_was_sure_of(course, desk):
    address = paste(desk, course, ROSTER_CSV).request["PATH_INFO"]

    columns = desk.get(address, {"ask": 1}).context["columns"]

    assert [column["field"] for column in columns] == ["id", "name", "email"]


def test_a_bad_file_names_itself_its_row_and_the_cause(course, desk):
    file = SimpleUploadedFile("alumnos.csv", b'DNI;Name\n00000014Z;Dora\n"9,9E+07";Eloy\n')

    page = desk.post(url("import", course), {"file": file}, follow=True)

    [problem] = page.context["problems"]
    assert problem.startswith("alumnos.csv, row 3: the ID “9,9E+07” has lost its last digits")
    assert desk.post(page.request["PATH_INFO"]).status_code == 200
    assert len(listed(course)) == 4


def test_every_sample_roster_reaches_a_preview_or_a_message(course, desk, samples):
    files = [*(samples / "rosters").rglob("*.*"), samples / "public/dixitnet/alumnos.csv"]
    for path in files:
        file = SimpleUploadedFile(path.name, path.read_bytes())
        values = desk.post(url("import", course), {"file": file}, follow=True).context
        if path.parent.name == "needs-a-message":
            assert any(values.get(name) for name in ("problems", "doubt", "remarks")), path
        else:
            assert values["plan"].new, path


def test_a_place_is_edited_by_hand(course, teacher, desk):
    sent = {"name": "Ana <b>Abad</b> 🦊", "national_id": "21-k", "group": ""}
    desk.post(url("place", course, place(course, ANA)), sent)

    assert listed(course)["Ana <b>Abad</b> 🦊"] == 1
    assert "Ana &lt;b&gt;Abad&lt;/b&gt; 🦊" in desk.get(url("roster", course)).content.decode()
    assert user_of(claim(course, "00000021K"))
    with pytest.raises(Refused, match="id_taken"):
        places.add(course=course, teacher=teacher, name="A twin", national_id="12")


@pytest.mark.parametrize("sought", ["CÁNO", "carla@", CARLA, "12-n"])
def test_the_roster_is_searched_without_a_url(course, desk, sought):
    page = desk.post(url("roster", course), {"search": sought}).context["page"]

    assert [each.name for each in page] == ["Carla Cano"]


def test_other_apps_hear_of_changes(course, desk):
    heard = []

    def listen(course, **_):
        heard.append(course.pk)

    signals.roster_changed.connect(listen)
    join(course, WEI)
    for action in ("move", "release", "remove_place"):
        desk.post(url(action, course, place(course, WEI)))
    signals.roster_changed.disconnect(listen)

    assert heard == [course.pk] * 4


def test_pages_take_the_same_queries_whatever_the_class(course, teacher, desk):
    def count_queries():
        with CaptureQueriesContext(connection) as made:
            for page in ("course", "roster", "claims", "slips"):
                assert desk.get(url(page, course)).status_code == 200
        return len(made)

    claim(course, ANA)
    desk.post(url("slips", course))
    count_queries()
    few = count_queries()
    import_roster(
        course, teacher, ROSTER_CSV + "".join(f"{n},Student {n},\n" for n in range(50, 80))
    )
    join(course, BRUNO)
    for identity in (CARLA, WEI, "50"):
        claim(course, identity)
    claim(course, BRUNO, "a rival's password", anyway="")
    desk.post(url("slips", course))

    assert count_queries() == few


# Few names, IDs and addresses, so that lines of two rosters often share one.
STUDENTS = st.lists(
    st.builds(
        Student,
        national_id=st.sampled_from([ANA, BRUNO, CARLA, WEI, "00007777A", "***4567**", "P-1"]),
        name=st.sampled_from(["Ana Abad", "Abad Ana", "Bruno Bravo", "Dora Díez"]),
        email=st.sampled_from(["", "ana@example.org", "bruno@example.org"]),
    ),
    min_size=1,
    unique_by=lambda student: student.national_id,
)


@pytest.mark.slow
def test_any_run_of_imports_keeps_every_place_and_settles(course, teacher):
    @settings(max_examples=60)
    @given(st.lists(STUDENTS, min_size=1, max_size=3), st.data())
    def check(rosters, data):
        with transaction.atomic():
            for students in rosters:
                read, before = Roster(students, []), set(course.places.all())
                answers = {}
                for doubt in ROSTER.plan(course, read).doubts:
                    free = {each.known.pk for each in doubt.candidates} - {*answers.values()}
                    answers[doubt.number] = data.draw(st.sampled_from([None, *sorted(free)]))
                ROSTER.save(
                    course=course, teacher=teacher, read=read, remove_missing=True, answers=answers
                )

                assert before <= set(course.places.all())
                assert queries.roster(course).count() == len(students)
                keys = [each.id_key for each in course.places.exclude(id_key="")]
                assert len(keys) == len(set(keys))
                again = ROSTER.plan(course, read)
                # A masked ID that does not fit the whole one is in doubt each time.
                assert all("*" in doubt.item.national_id for doubt in again.doubts)
                presumed = [doubt.item for doubt in again.doubts if doubt.presumed_new]
                assert again.new == presumed
                assert presumed or not again.missing
            transaction.set_rollback(True)

    check()
