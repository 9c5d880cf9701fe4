"""What schools' and platforms' exports hold besides the class."""

import pytest

from accounts.courses.roster_file import read_roster
from documents.tabular import AmbiguousColumns, Choice

ROSA, LUC = "11111111H", "X0000042L"


def read(text, choice=None):
    return read_roster(text.encode(), "class.csv", choice)


def said(roster):
    return "\n".join(map(str, roster.remarks))


@pytest.mark.parametrize(
    "heading",
    [
        *("DNI/Pasaporte Segundo tutor", "DNI madre", "NIF del pare", "Tutor1 DNI", "GuardianID"),
        *("Parent passport", "Passeport du responsable légal", "Tutor/a legal"),
    ],
)
def test_a_guardians_id_is_never_the_students(heading):
    with pytest.raises(AmbiguousColumns):
        read(f"Nº Id. Escolar;Alumno;{heading}\n8200001;Sanz, Rosa;{ROSA}\n8200002;Gil, Eva;{LUC}")


def test_nor_under_a_heading_that_spans_the_guardians_columns():
    text = (
        f"Alumno;;Tutor legal\nNombre;DNI;Nombre;DNI;Correo\nRosa Sanz;{ROSA};Eva Gil;{LUC};e@x.org"
    )
    [rosa] = read(text).students
    assert (rosa.national_id, rosa.name, rosa.email) == (ROSA, "Rosa Sanz", "")


def test_the_teacher_may_still_choose_that_column():
    assert read(f"Alumno;DNI tutor\nRosa Sanz;{ROSA}", Choice({"id": "B"})).students[0].group == 1


@pytest.mark.parametrize("own", ["Correo", "Aula"])
@pytest.mark.parametrize(
    "heading", ["Correo del padre", "Parent e-mail", "Courriel resp. 1", "Correu de la mare"]
)
def test_a_guardians_address_is_never_the_students(own, heading):
    assert read(f"Alumno;DNI;{own};{heading}\nRosa Sanz;{ROSA};;m@x.org").students[0].email == ""


@pytest.mark.parametrize(
    ("header", "test_student"),
    [
        ("Student,ID,SIS User ID,SIS Login ID", "Student, Test"),
        (
            "Estudiante,ID,ID de usuario de SIS,ID de inicio de sesión de SIS",
            "Estudiante de prueba",
        ),
        ("Étudiant,ID,ID d’utilisateur SIS,Identifiant SIS", "Test, Étudiant"),
    ],
)
def test_canvas_ids_are_the_campuss_own_and_its_test_student_is_nobody(header, test_student):
    roster = read(
        f'{header}\nPoints Possible,,,\n"Sanz, Rosa",501,44000014,r\n"Gil, Eva",502,9017,e\n'
        f'"{test_student}",600,,c0ffee'
    )
    assert [(s.national_id, s.group) for s in roster.students] == [("44000014", 0), ("9017", 1)]
    assert "row 5: " in said(roster)
    assert "test student" in said(roster)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(f"#{ROSA}", ROSA), (f"#{LUC}", LUC), ("#0420017", "0420017"), ("#AB12345", "AB12345")],
)
def test_brightspace_writes_a_sign_before_each_id(typed, kept):
    roster = read(f"OrgDefinedId,Username,Last Name,First Name\n{typed},#rosa,Sanz,Rosa")
    assert (roster.students[0].national_id, roster.remarks) == (kept, [])


@pytest.mark.parametrize(
    ("heading", "stays", "gone"),
    [
        ("Estado Matrícula", "", "Anulada"),
        ("Estado de la matrícula", "Matriculada", "Trasladada"),
        ("Situación", "Alta", "Baja por traslado"),
        ("Estat", "Alta", "Donada de baixa"),
        ("Estat matrícula", "Activa", "Anul·lada"),
        ("Enrolment status", "Enrolled", "Withdrawn"),
        ("Status", "Transferred in", "Transferred out"),
        ("Statut", "Inscrite", "Radiée"),
        ("État de l’inscription", "Validée", "Annulée"),
        ("Fecha de baja", "-", "12/01/2026"),
        ("Baixa", "No", "Sí"),
    ],
)
def test_those_who_have_left_are_left_out_and_named(heading, stays, gone):
    roster = read(f"Alumno;{heading};DNI\nRosa Sanz;{stays};{ROSA}\nLuc Gil;{gone};{LUC}")
    assert [student.name for student in roster.students] == ["Rosa Sanz"]
    assert "row 3: “Luc Gil” is no longer enrolled" in said(roster)


@pytest.mark.parametrize(("heading", "cell"), [("Estado del pago", "Anulado"), ("Nota", "Baja")])
def test_only_the_enrolment_tells_who_has_left(heading, cell):
    assert read(f"Alumno;{heading};DNI\nRosa Sanz;{cell};{ROSA}").remarks == []


def test_a_student_who_left_and_came_back_is_in():
    roster = read(f"Alumno;Estado;DNI\nRosa Sanz;Anulada;{ROSA}\nRosa Sanz;;{ROSA}")
    assert [student.row for student in roster.students] == [3]


def test_an_address_that_two_students_share_is_pointed_out():
    roster = read(f"DNI,Name,Email\n{ROSA},Rosa Sanz,Aula@x.org\n{LUC},Luc Gil,aula@x.org")
    assert "row 3: “Luc Gil” shares the address aula@x.org with “Rosa Sanz”" in said(roster)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Tom Reed, Jr.", "Tom Reed, Jr."),
        ("Tom Reed, III", "Tom Reed, III"),
        ("Reed, Tom, Jr.", "Tom Reed, Jr."),
        ("Reed, Sr, Tom", "Tom Reed, Sr"),
        ("Reed Jr., Tom", "Tom Reed Jr."),
        ("Pérez Gil, Junior", "Junior Pérez Gil"),
        ("Reed, Iv", "Iv Reed"),
    ],
)
def test_a_suffix_is_no_first_name(written, name):
    assert read(f"DNI;Student\n{ROSA};{written}").students[0].name == name


@pytest.mark.parametrize("heading", ["Élèves", "Alumnes", "Estudiantes", "Students", "Pupil"])
def test_a_class_with_no_ids_under_a_plural_heading(heading):
    roster = read(f"{heading};Sexe\nSANZ Rosa;F\nGIL Luc;M", Choice({"id": None}))
    assert [student.name for student in roster.students] == ["SANZ Rosa", "GIL Luc"]


def test_an_id_with_no_digit_can_be_written_for_two_students():
    roster = read(f"DNI;Nombre\n{ROSA};Rosa Sanz\npendiente;Luc Gil\npendiente;Eva Gil")
    assert len(roster.students) == 3


def test_an_encoding_that_was_assumed_is_said_and_can_be_changed():
    data = f"DNI;Name\n{ROSA};Ayşe Yılmaz".encode("cp1254")

    assert "encoding was assumed" in said(read_roster(data, "f"))

    roster = read_roster(data, "f", Choice(encoding="windows-1254"))
    assert (roster.students[0].name, roster.remarks) == ("Ayşe Yılmaz", [])


ANA, BLAS = ("31000110C", "Ana Olmo Vera", "", 0), ("31000221Q", "Blas Pino Sanz", "", 1)


def test_the_samples_of_other_exports(samples):
    def sample(name, choice=None):
        roster = read_roster((samples / "failing" / name).read_bytes(), name, choice)
        return [(s.national_id, s.name, s.email, s.group) for s in roster.students], said(roster)

    with pytest.raises(AmbiguousColumns):
        sample("guardian-id.csv")
    assert sample("guardian-mail.csv") == ([ANA, BLAS], "")
    assert [(s[0], s[3]) for s in sample("canvas-id.csv")[0]] == [("2026002", 0), ("2026007", 1)]
    assert sample("withdrawn.csv")[0] == [ANA]
    assert sample("withdrawn.csv")[1].count("no longer enrolled") == 2
    assert "shares the address" in sample("shared-mail.csv")[1]
    assert sample("suffix.csv")[0][0][1] == "Brian Pine, Jr."
    assert len(sample("eleves.csv", Choice({"id": None}))[0]) == 2
    assert [student[0] for student in sample("d2l.csv")[0]] == [ANA[0], BLAS[0]]
