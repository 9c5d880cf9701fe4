import datetime
import io
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings

from accounts.courses.roster_file import group_of, normalise_id, read_roster
from documents.errors import FileError
from documents.tabular import AmbiguousColumns, Choice
from documents.tests.files import damaged, xlsx

CLASS = [("11111111H", "Rosa Oñate Sanz", 1), ("X0000042R", "Luc O'Brien", 0)]
ROSA, LUC = (student[0] for student in CLASS)


def read(text, choice=None):
    return read_roster(text if isinstance(text, bytes) else text.encode(), "class.csv", choice)


def listed(roster):
    return [(student.national_id, student.name, student.group) for student in roster.students]


def remarks(roster):
    return "\n".join(map(str, roster.remarks))


def command(*arguments):
    output, errors = io.StringIO(), io.StringIO()
    call_command("read_roster", *map(str, arguments), stdout=output, stderr=errors)
    return output.getvalue(), errors.getvalue()


@pytest.mark.parametrize(
    ("typed", "normal", "group"),
    [
        ("11.111.111-h", "11111111H", 1),
        ("11111111", "11111111H", 1),
        ("11111111.0", "11111111H", 1),
        ("11.111.111,00", "11111111H", 1),
        ("1,1111111E+07", "11111111H", 1),
        ('="011111111H"', "11111111H", 1),
        ("DNI 11111111 H", "11111111H", 1),
        ("1000", "00001000B", 0),
        ("1.000", "00001000B", 0),
        ("x-0000042-r", "X0000042R", 0),
        ("Y0000043", "Y0000043B", 1),
        ("11111112A", "11111112A", 0),
        ("pa 77123 c", "PA77123C", 1),
        ("7B", "7B", 1),
        ("ABC", "ABC", None),
        ("***1234**", "***1234**", None),
        ("xxx1235xx", "***1235**", None),
        ("****1235*", "****1235*", 1),
        ("1,1E+07", "1,1E+07", None),
    ],
)
def test_an_id_has_one_spelling_and_its_last_digit_gives_the_group(typed, normal, group):
    assert (normalise_id(typed), normalise_id(normal), group_of(typed)) == (normal, normal, group)


SAME_CLASS = {
    "Nom is the first name": f"Nom,Cognoms,Número ID\nRosa,Oñate Sanz,{ROSA}\nLuc,O'Brien,{LUC}",
    "Nom is the surname": f"Nom,Prénom,NIE\nOñate Sanz,Rosa,{ROSA}\nO’Brien,Luc,{LUC}",
    "two surnames": f"NIF;Apellido 1;Apellido 2;Nombre\n{ROSA};Oñate;Sanz;Rosa\n{LUC};O'Brien;;Luc",
    "surname first": f"Alumno/a;Documento\nOñate Sanz, Rosa;{ROSA}\nO'Brien, Luc;{LUC}",
    "wordy headings": "Apellidos del alumno;Nombre del alumno;Tipo de documento;Nº documento\n"
    f"Oñate Sanz;Rosa;DNI;{ROSA}\nO'Brien;Luc;NIE;{LUC}",
    "several IDs": f"ID,ID number,ID UX,Name\n7,{ROSA},4100001,Rosa Oñate Sanz\n"
    f"8,{LUC},2,Luc O'Brien",
    "a tutor's DNI": f"DNI tutor,DNI,Name\n{LUC},{ROSA},Rosa Oñate Sanz\n{ROSA},{LUC},Luc O'Brien",
    "DNIs as user names": f"Username,ID number,Name\n{ROSA},,Rosa Oñate Sanz\n{LUC},,Luc O'Brien",
    "subtitles and a count": f"Nombre;DNI\nGRUPO A\nRosa Oñate Sanz;{ROSA}\nGRUPO B\n"
    f"Luc O'Brien;{LUC}\nNº de alumnos;2",
    "a form's asides": "Nombre (obligatorio);Apellidos (obligatorio);DNI\n"
    f"Rosa;Oñate Sanz;{ROSA}\nLuc;O'Brien;{LUC}",
    "two languages": f"Nom / Nombre;Cognoms / Apellidos;DNI\nRosa;Oñate Sanz;{ROSA}\n"
    f"Luc;O'Brien;{LUC}",
    "both names in one": f"Apellidos / Nombre;DNI\nOñate Sanz, Rosa;{ROSA}\nO'Brien, Luc;{LUC}",
    "a sheet of marks too": xlsx(
        {
            "Notas": [["DNI", "Alumno"], [LUC, "O'Brien"], [ROSA, "Oñate"]],
            "Lista": [
                ["DNI", "Nombre", "Apellidos"],
                [ROSA, "Rosa", "Oñate Sanz"],
                [LUC, "Luc", "O'Brien"],
            ],
        }
    ),
    "a row twice": f"DNI,Name\n{ROSA},Rosa Oñate Sanz\n{LUC},Luc O'Brien\n{LUC},Luc O'Brien",
    "no header": f"1\tRosa Oñate Sanz\t{ROSA}\n2\tLuc O'Brien\t{LUC}",
    "copied from a PDF": f"DNI Nombre\n1 {ROSA} Oñate Sanz, Rosa r@x.org\n2 {LUC} O'Brien, Luc",
    "merged headings": xlsx(
        {
            "A": [
                ["DNI", "Alumno"],
                [None, "Nombre", "Apellidos"],
                [11111111, "Rosa", "Oñate Sanz"],
                [LUC, "Luc", "O'Brien"],
            ]
        }
    ),
}


@pytest.mark.parametrize("kind", SAME_CLASS)
def test_one_class_however_it_was_saved(kind):
    assert listed(read(SAME_CLASS[kind])) == CLASS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,1E+07;Eva Gil", "has lost its last digits"),
        (f"{ROSA};Eva Gil", "same ID, 11111111H, as “Rosa Sanz” in row 2"),
        (f"{LUC};", "no name"),
        (f"{LUC};Gil; Eva", "more cells than the header"),
        (f"{LUC};{'a' * 201}", "longer than 200"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(FileError, match=f"class.csv, row 3: .*{cause}"):
        read(f"DNI;Nombre\n{ROSA};Rosa Sanz\n{row}")


def test_every_bad_row_is_named_at_once():
    with pytest.raises(FileError) as caught:
        read("DNI;Nombre\n1E+07;Eva Gil\n2E+07;Ada Gil")
    assert [problem.row for problem in caught.value.problems] == [2, 3]


@pytest.mark.parametrize(
    ("typed", "kept", "group", "cause"),
    [
        ("11111112A", "11111112A", 0, "does not match"),
        ("***1234**", "***1234**", None, "no group yet"),
        ("", "", None, "has no ID"),
        ("#N/A", "", None, "has no ID"),
    ],
)
def test_a_doubtful_id_loses_no_student(typed, kept, group, cause):
    roster = read(f"DNI;Nombre\n{ROSA};Rosa Sanz\n{typed};Eva Gil")
    assert listed(roster)[1] == (kept, "Eva Gil", group)
    assert "row 3" in remarks(roster)
    assert cause in remarks(roster)


def test_two_students_can_share_a_mask():
    assert len(read("DNI;Nombre\n***1234**;Rosa Sanz\n***1234**;Eva Gil").students) == 2


@pytest.mark.parametrize("heading", ["ID", "ID de participante", "N.º"])
def test_row_numbers_never_pass_for_dnis(heading):
    with pytest.raises(AmbiguousColumns):
        read(f"{heading},Nombre\n1,Rosa Sanz\n2,Eva Gil")


def test_a_class_with_no_ids_is_read_once_the_teacher_says_so():
    assert listed(read("Nom,Prénom\nSanz,Rosa", Choice({"id": None}))) == [("", "Rosa Sanz", None)]


@pytest.mark.parametrize(
    "written", ["2004-03-25", "25/03/2004", "3/25/04", "25 de marzo de 2004", "38071", "20040325"]
)
def test_dates_of_birth(written):
    roster = read(f"DNI;Nombre;Fecha de nacimiento\n{ROSA};Rosa Sanz;{written}")
    assert (roster.students[0].born, roster.remarks) == (datetime.date(2004, 3, 25), [])


def test_a_date_that_could_be_either_way_is_pointed_out():
    assert "day first" in remarks(read(f"DNI;Nombre;Date of birth\n{ROSA};Rosa Sanz;01/02/2004"))


@pytest.mark.slow
def test_ten_thousand_students_are_within_the_limits():
    rows = "".join(f"{20_000_000 + n};Student {n}\n" for n in range(10_000))
    assert len(read("DNI;Nombre\n" + rows).students) == 10_000


@pytest.mark.slow
@settings(max_examples=400)
@given(
    damaged([text if isinstance(text, bytes) else text.encode() for text in SAME_CLASS.values()])
)
def test_a_damaged_file_is_read_or_refused(data):
    with suppress(FileError):
        for student in read(data).students:
            assert b"\x00" not in f"{student.national_id}{student.name}{student.email}".encode()
            assert student.group in (0, 1, None)


def test_the_command_names_the_option_that_settles_a_doubt(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Código,Quién\n77,Rosa Sanz\n", "utf-8")

    with pytest.raises(CommandError, match="--columns"):
        command(path)

    output, _errors = command(path, "--columns", "id=código,name=B")
    assert output == "id,name,email,group\n00000077P,Rosa Sanz,,1\n"


def test_the_command_names_a_file_that_is_not_there(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.csv: it cannot be read"):
        command(tmp_path / "absent.csv")


def test_the_samples(samples):
    expected = (samples / "rosters/expected.csv").read_text("utf-8")
    for path in samples.glob("rosters/*.*"):
        output, remarks = command(path)
        assert output == expected, path
        assert all("encoding was assumed" in line for line in remarks.splitlines()), path
    for path in samples.glob("rosters/needs-a-message/*"):
        try:
            message = command(path)[1]
        except CommandError as error:
            message = str(error)
        assert f"{path.name}, row" in message


@pytest.mark.parametrize(
    "header",
    [
        "DNI;Nombre;APE1;APE2",
        "DNI;Nombre;Apellido 1º;Apellido 2º",
        "ID;First name;Last name 1;Last name 2",
        "DNI;Nom;1r llinatge;2n llinatge",
        "DNI;Nombre;Apellidos;",
    ],
)
def test_a_surname_can_take_two_columns(header):
    assert listed(read(f"{header}\n{ROSA};Rosa;Oñate;Sanz")) == CLASS[:1]


@pytest.mark.parametrize(
    "header", ["Prénom / Nom de famille;Numéro d’identification", "Tu nombre y apellidos;Tu DNI"]
)
def test_one_heading_can_name_both_parts_of_a_name(header):
    assert listed(read(f"{header}\nRosa Oñate Sanz;{ROSA}")) == CLASS[:1]


@pytest.mark.parametrize("other", ["NIE", "Pasaporte"])
def test_each_student_fills_in_one_of_two_documents(other):
    roster = read(f"Nombre;DNI;{other}\nRosa Oñate Sanz;{ROSA};\nLuc O'Brien;;{LUC}")
    assert listed(roster) == CLASS


@pytest.mark.parametrize("label", ["Nota media", "Aprobados", "Overall average", "Points Possible"])
def test_a_gradebooks_statistics_are_no_students(label):
    roster = read(f"DNI;Nombre;Nota\n{ROSA};Rosa Oñate Sanz;7\n;{label};7")
    assert listed(roster) == CLASS[:1]
    assert f"row 3: “{label} 7” looks like" in remarks(roster)


@pytest.mark.parametrize(
    "note",
    [
        "Generado el;12/01/2026",
        "12/01/2026 10:33;Generado",
        "Profesora:;Eva Gil",
        "Eva Gil;Profesora:",
        "Firma del profesor;;Fecha",
        "Fin del listado",
        "Pares;1\nImpares;1",
    ],
)
def test_what_closes_a_list_is_no_student(note):
    roster = read(f"Nombre;DNI;Aula\nRosa Oñate Sanz;{ROSA}\nLuc O'Brien;{LUC}\n{note}")
    assert listed(roster) == CLASS
    assert "row 4" in remarks(roster)


def test_a_small_number_is_an_id_where_the_others_are_numbers_too():
    assert len(read("Nombre;DNI\nRosa Sanz;11111111\nEva Gil;1").students) == 2


def test_a_second_list_with_its_columns_swapped_is_refused():
    with pytest.raises(FileError, match="row 4: the header comes again"):
        read(f"DNI;Nombre\n{ROSA};Rosa Oñate\n\nNombre;DNI\nLuc O'Brien;{LUC}")


@pytest.mark.parametrize("cell", ["Rosa <r@example.org>", "r@example.org, rosa@example.com"])
def test_the_first_address_in_a_cell_is_the_students(cell):
    assert read(f"DNI;Nombre;Correo\n{ROSA};Rosa O;{cell}").students[0].email == "r@example.org"
