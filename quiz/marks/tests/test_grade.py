import io
import re
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from documents.writing.tests.office import converted, needs_libreoffice
from documents.writing.tests.test_patching import SHEET, parts, zipped

ROSTER = """DNI,Nombre,Correo
00000020C,Ana Sol,ana@example.org
00000022E,Bea Mar,bea@example.org
00000021K,Carlos Río,carlos@example.org
X0000023T,Dani Paz,dani@example.org
00000024R,Eva Luz,eva@example.org
00000025W,Fran Gil,fran@example.org
00000026A,Fran Gil,fran2@example.org
"""
HEADER = "representative1,representative2,guesser,words\n"
TURNS = HEADER + "20,22,24,2\n21,X0000023T,24,6\n20,22,25,4\n21,X0000023T,,8\n"
MARKS = """id,group,points,weighted,mark
00000020C,0,4,6.67,10.00
00000022E,0,4,6.67,10.00
00000021K,1,1,3.33,4.33
X0000023T,1,1,3.33,4.33
00000024R,0,6,6.67,10.00
00000025W,1,3,3.33,6.33
00000026A,0,0,6.67,6.67
"""


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Runs the command, and gives the file that it wrote. Its warnings go to `grade.said`."""
    monkeypatch.chdir(tmp_path)

    def run(*options, roster=ROSTER, turns=TURNS, template=None, out="out.csv"):
        Path("roster.csv").write_text(roster, "utf-8")
        Path("turns.csv").write_text(turns, "utf-8")
        if template:
            Path("own").write_bytes(template.encode() if isinstance(template, str) else template)
            options = (*options, "--template", "own")
        said = io.StringIO()
        call_command("grade", "roster.csv", "turns.csv", *options, "-o", out, stderr=said)
        run.said = said.getvalue()
        return Path(out).read_text("utf-8") if out.endswith(".csv") else Path(out).read_bytes()

    return run


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def cells(content, sheet, **options):
    return list(openpyxl.load_workbook(io.BytesIO(content), **options)[sheet].values)


def test_the_worked_example(grade):
    assert grade() == MARKS


def test_the_sample_class(grade, samples):
    read = {"roster": "rosters/registry.csv", "turns": "grading/turns.csv"}
    call_command("grade", *(samples / path for path in read.values()), "-o", "out.csv")

    assert Path("out.csv").read_bytes() == (samples / "grading/expected.csv").read_bytes()


@pytest.mark.parametrize(("name", "top"), [("maximum.csv", 100), ("maximum-second-row.csv", 20)])
def test_the_sample_gradebooks_with_a_maximum(grade, samples, name, top):
    files = {
        key: (samples / f"failing/{key}.csv").read_text("utf-8") for key in ("roster", "turns")
    }
    plain = [Decimal(line.split(",")[-1]) for line in grade(**files).splitlines()[1:]]

    filled = grade(**files, template=(samples / "failing" / name).read_bytes())

    marks = re.findall(r"[,;](\d+[.,]\d\d)$", filled, re.MULTILINE)[-4:]
    assert [Decimal(mark.replace(",", ".")) for mark in marks] == [m * top / 10 for m in plain]
    assert f"is out of {top}" in grade.said


def test_turns_may_be_in_spanish_and_name_students_as_people_do(grade):
    turns = """Concurso 1

Turno;Palabras;Acertante;Representante 1;Representante 2
1;2,0;LUZ, Eva;ana@example.org;00.000.022-e
2;5;24;Carlos Rio;x0000023t
3;3;25;20;22
4;;nadie;21;Dani Paz
5;;;;
"""
    assert grade(turns=turns) == MARKS


@pytest.mark.parametrize(
    "header",
    [
        "Representante A,Representante B,Quién acierta,Nº de pistas",
        "DNI representante 1,DNI representante 2,DNI del acertante,Número de palabras",
        "1er représentant,2e représentant,Gagnant,Mots lus",
        "Primer representant,Segon representant,Encertant,Paraules",
    ],
)
def test_the_headings_of_turns(grade, header):
    assert grade(turns=TURNS.replace(HEADER, f"{header}\n")) == MARKS


def test_an_absent_students_cells_stay_empty(grade):
    assert grade("--absent", "26").endswith("00000026A,0,,,\n")


def test_a_student_with_no_group_needs_one(grade):
    roster = f"{ROSTER}PASSPORT,Gil Uno,\n"

    with pytest.raises(CommandError, match="row 9: “Gil Uno” has no group"):
        grade(roster=roster)
    assert grade("--groups", "Gil Uno=1", roster=roster).endswith("PASSPORT,1,0,3.33,3.33\n")


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("20,22,99,2", "“99” is not the ID"),
        ("20,22,#N/A,2", "is not the ID"),
        ("20,22,?,2", "is not the ID"),
        ("20,22,Fran Gil,2", "“Fran Gil” is not the ID, e-mail or name of one student"),
        ("20,22,20,2", "cannot be its guesser"),
        ("20,21,24,2", "in different groups"),
        ("20,20,24,2", "both representatives"),
        ("20,,24,2", "its two representatives"),
        ("20,22,26,2", "listed as absent"),
        *((f"20,22,24,{words}", "from 1 to 8") for words in ("", "0", "9", "2.5", "-2", "two")),
    ],
)
def test_a_bad_turn_is_named_and_nothing_is_written(grade, turn, cause):
    with pytest.raises(CommandError, match=f"turns.csv, row 3: .*{cause}"):
        grade("--absent", "26", turns=f"{HEADER}20,22,24,2\n{turn}\n")

    assert not Path("out.csv").exists()


def test_an_absent_id_must_be_on_the_roster(grade):
    with pytest.raises(CommandError, match="“77”, given in --absent"):
        grade("--absent", "26,77")


def test_our_workbook_has_marks_groups_and_turns(grade):
    content = grade(out="out.xlsx")

    assert cells(content, "Marks")[3][:7] == (
        *("00000021K", "Carlos Río", "carlos@example.org", 1, 1, 3.33, 4.33),
    )
    assert cells(content, "Groups")[1:] == [(0, 4, 2, 6, 6.67), (1, 3, 2, 3, 3.33)]
    assert cells(content, "Turns")[3][5:11] == ("Fran Gil (00000025W)", 1, 4, 3, 3, 2)


OWN = [
    ["Notas de junio"],
    [],
    ["Nº", "Alumno", "DNI", "Grupo", "Examen", "Participación (10%)", "Final"],
    [20, "Gil, Fran", 25, None, 5, None, "=0.9*E4+0.1*F4"],
    [21, "Zeta, Zoe", 90, None, 5, None, "=0.9*E5+0.1*F5"],
    [22, "Sol, Ana", "00000020-c", None, 5, "=E6", "=0.9*E6+0.1*F6"],
    [23, "Gil, Fran", 26, None, 5, None, "=0.9*E7+0.1*F7"],
    [None, "Media", None, None, None, "=AVERAGE(F4:F7)"],
]


def test_a_gradebook_is_filled_by_id_and_mismatches_are_listed_both_ways(grade):
    content = grade("--absent", "26", template=workbook(Portada=[["Redes"]], N=OWN), out="o.xlsx")

    assert [(row[3], row[5]) for row in cells(content, "N")[3:7]] == [
        *((1, 6.33), (None, None), (0, "=E6"), (0, None))
    ]
    assert "row 5: “Zeta, Zoe · 90”: not a student of the roster" in grade.said
    assert "“Bea Mar” (00000022E) is on the roster, but has no row here" in grade.said
    assert "F6 holds a formula" in grade.said
    assert "Media" not in grade.said


@pytest.mark.slow
@needs_libreoffice
def test_a_filled_gradebook_recalculates_in_libreoffice(grade):
    [saved] = converted({"own.xlsx": workbook(N=OWN)}, "xlsx")

    [reopened] = converted({"o.xlsx": grade(template=saved, out="o.xlsx")}, "xlsx")

    rows = cells(reopened, "N", data_only=True)
    assert (rows[3][6], rows[6][6], rows[7][5]) == pytest.approx((5.133, 5.167, 6))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("DNI;Grupo;Nota\n21;A;\n", "DNI;Grupo;Nota\n21;A;4,33\n"),
        ("DNI,Nota,Participación\n21,7,1\n", "DNI,Nota,Participación\n21,7,4.33\n"),
        ("DNI,Nota (test),Nota (quiz)\n21,,\n", "DNI,Nota (test),Nota (quiz)\n21,,4.33\n"),
        ("Chi,Quiz\n21,\n25,\n", "Chi,Quiz\n21,4.33\n25,6.33\n"),
        ("Apellidos,Nombre,Quiz\nRío,Carlos,\n", "Apellidos,Nombre,Quiz\nRío,Carlos,4.33\n"),
        (
            "DNI,Nombre,Quiz\n***0021**,Carlos Río,\n",
            "DNI,Nombre,Quiz\n***0021**,Carlos Río,4.33\n",
        ),
        ("DNI,Continua,\n,Test,Quiz\n21,7,\n", "DNI,Continua,\n,Test,Quiz\n21,7,4.33\n"),
    ],
    ids=["lab group", "exam", "brackets", "unknown heading", "names", "masked", "two-row header"],
)
def test_columns_are_found_by_heading_and_by_content(grade, before, after):
    assert grade(template=before) == after


@pytest.mark.parametrize(
    ("row", "why"),
    [
        (",Fran Gil,,", "not a student"),
        ("77,Eva Luz,,", "another ID"),
        ("24,Ana Sol,,", "different students"),
        ("24,,ana@example.org,", "different students"),
        (",Carlos Río,,", "another row has this name"),
    ],
)
def test_a_row_in_doubt_gets_no_mark(grade, row, why):
    top = "DNI,Nombre,Correo,Quiz\n21,Carlos Río,carlos@example.org,"

    assert grade(template=f"{top}\n{row}\n") == f"{top}4.33\n{row}\n"
    assert why in grade.said


@pytest.mark.parametrize(
    ("template", "doubt", "choice", "after"),
    [
        ("DNI,Quiz 1,Quiz 2\n21,,\n", "any of B .Quiz 1., C", "Quiz 2", "21,,4.33\n"),
        ("DNI,Nota\n21,7\n", "already holds values", "B", "21,4.33\n"),
        ("DNI,Quiz 1\n21,7\n", "already holds values", "B", "21,4.33\n"),
        ("DNI,Quiz,\n,Lunes,Martes\n21,,\n", "any of B .*, C", "C", "21,,4.33\n"),
        ("DNI,Examen\n21,7\n", "No heading says", "C", "DNI,Examen,Mark\n21,7,4.33\n"),
    ],
)
def test_a_doubtful_column_is_settled_by_an_option(grade, template, doubt, choice, after):
    with pytest.raises(CommandError, match=f"{doubt}.*--template-columns"):
        grade(template=template)

    assert grade("--template-columns", f"mark={choice}", template=template).endswith(after)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("DNI,Participación,,\n,Grupo,Puntos,Nota", "21,1,1,4.33"),
        (",Notas de participación,,\nDNI,Comentario,Teléfono,Nota", "21,,,4.33"),
        ("DNI,Participación,Examen,\n,sobre 10,Teoría,Nota", "21,4.33,,"),
    ],
)
def test_a_title_over_several_columns_leads_to_the_right_one(grade, header, row):
    assert grade(template=f"{header}\n21,,,\n") == f"{header}\n{row}\n"


def test_row_numbers_are_not_ids_whatever_their_heading(grade):
    names = ["Eva Luz", *(f"Otro {n}" for n in range(19))]
    rows = "".join(f"{number},{name},\n" for number, name in enumerate(names, 1))

    filled = grade(template=f"ID,Nombre,Quiz\n{rows}")

    assert filled == f"ID,Nombre,Quiz\n{rows}".replace("Eva Luz,", "Eva Luz,10.00")


def test_a_second_list_is_filled_only_under_the_same_headings(grade):
    lists = "DNI,Test,Particip.\n21,5,{}\nDNI,Particip.,Test\n24,,7\nDNI,Test,Particip.\n25,5,{}\n"

    assert grade(template=lists.format("", "")) == lists.format("4.33", "6.33")
    assert "row 4: “24”: it is in another list" in grade.said


def test_two_lists_side_by_side_need_a_choice(grade):
    lists = "DNI,Examen,DNI,Quiz\n21,5,24,{}\n24,5,21,{}\n"

    with pytest.raises(CommandError, match="name different students"):
        grade(template=lists.format("", ""))
    filled = grade("--template-columns", "id=C", template=lists.format("", ""))
    assert filled == lists.format("10.00", "4.33")


@pytest.mark.parametrize(
    ("heading", "mark"),
    [
        *((said, "8.66") for said in ("/20", "1 /20", "(/ 20)", "sur 20", "(de 0 a 20)", "[0-20]")),
        *((said, "8.66") for said in ("(máx. 20)", "(20 pts)", "10% (out of 20)")),
        ("(sobre 1.5)", "0.65"),
        ("Points Grade <Numeric MaxPoints:50 Weight:10>", "21.65"),
        ("[Total Pts: 100 Score] |4417", "43.30"),
        *((said, "4.33") for said in ("(0-10)", "12/11", "12 / 11", "2020-21", "2024/25", "(811)")),
        *((said, "4.33") for said in ("(20%)", "(max 15 %)", "10-11")),
    ],
)
def test_marks_are_scaled_to_the_maximum_in_the_heading(grade, heading, mark):
    assert grade(template=f"DNI,Participation {heading}\n21,\n").endswith(f"\n21,{mark}\n")
    assert ("scaled" in grade.said) == (mark != "4.33")


@pytest.mark.parametrize(
    ("above", "between", "below", "mark"),
    [
        ("", ",,/5,/20\n", "", "8.66"),
        ("", ",,,Manual Posting\n  Points Possible,,5.00,100.00\n", "", "43.30"),
        ("", "Date,,3/11,4/11\nPoints,,5,20\n", "", "8.66"),
        ("Nota máxima,,5,2\n", "", "", "0.87"),
        ("", "", "Barème,,5,20\n", "8.66"),
        ("", "Points Possible,,5,\n", "", "4.33"),
        ("", "Max,Y7654321,5,7\n", "", "4.33"),
        ("", "Peso,,80,20\n", "", "4.33"),
        ("", "", "Máximo,,9,8\n", "4.33"),
        ("Media,,5,6\nMáximo,,9,8\n", "", "", "4.33"),
    ],
)
def test_marks_are_scaled_to_the_maximum_in_a_row_of_its_own(grade, above, between, below, mark):
    template = f"{above}Nombre,DNI,Test,Participation\n{between}Carlos Río,21,,{{}}\n{below}"

    assert grade(template=template.format("")) == template.format(mark)
    assert "Possible" not in grade.said


def test_a_row_of_maxima_may_have_its_label_on_the_right(grade):
    assert grade(template="Quiz,DNI\n20,Points Possible\n,21\n").endswith("8.66,21\n")


@pytest.mark.parametrize("row", ["Mögliche Punkte,,100", ",,100", "Points Possible,,about 100"])
def test_what_may_be_a_maximum_is_pointed_out(grade, row):
    assert grade(template=f"Nombre,DNI,Quiz\n{row}\nCarlos Río,21,\n").endswith(",4.33\n")
    assert "100” in C2 is their maximum" in grade.said


def test_a_maximum_that_is_a_formula_is_the_best_mark_and_not_a_scale(grade):
    rows = [["DNI", "Participation"], ["Max", "=MAX(B3:B9)"], [21, 8]]
    package = parts(workbook(N=rows))
    package[SHEET] = re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>8</v>", package[SHEET])
    assert cells(zipped(package), "N", data_only=True)[1] == ("Max", 8)

    assert cells(grade(template=zipped(package), out="o.xlsx"), "N")[2] == (21, 4.33)


def test_moodles_worksheet_saved_as_a_workbook_keeps_its_scale(grade):
    rows = [["Email address", "Grade", "Maximum Grade"], ["carlos@example.org", None, 100]]

    assert cells(grade(template=workbook(N=rows), out="o.xlsx"), "N")[1][1] == 43.3


def test_two_maxima_for_one_column_are_refused(grade):
    with pytest.raises(CommandError, match="out of 20 and of 100"):
        grade(template="DNI,Participation /20\nPoints Possible,100\n21,\n")


def test_two_sheets_that_fit_need_a_choice(grade):
    template = workbook(Junio=OWN, Julio=OWN)

    with pytest.raises(CommandError, match="Several sheets"):
        grade(template=template, out="o.xlsx")
    content = grade("--template-sheet", "julio", template=template, out="o.xlsx")
    assert (cells(content, "Junio")[3][5], cells(content, "Julio")[3][5]) == (None, 6.33)


def test_a_template_keeps_its_format(grade):
    with pytest.raises(CommandError, match=r"must end in \.xlsx"):
        grade(template=workbook(N=OWN), out="o.csv")


@pytest.mark.parametrize(
    ("header", "top", "mark"),
    [
        ("Identifier,Full name,Email address,Group,Grade,Maximum Grade", "10.00", "6.33"),
        (
            "Identifiant,Nom complet,Adresse de courriel,Groupe,Note,Note maximale",
            '"20,00"',
            '"12,66"',
        ),
    ],
)
def test_moodles_worksheet_comes_back_on_its_own_scale(grade, header, top, mark):
    row = "Participant 24,Fran Gil,FRAN@example.org,,{},{}"

    filled = grade(template=f"\ufeff{header}\n{row.format('', top)}\n")

    assert filled == f"\ufeff{header}\n{row.format(mark, top)}\n"
