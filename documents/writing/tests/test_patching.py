import io
import re
from decimal import Decimal
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula

from documents.errors import FileError
from documents.writing.patching.changes import Caveat, Obstacle
from documents.writing.patching.original import Original
from documents.writing.patching.staleness import Columns, reads_of
from documents.writing.patching.text import TextFile
from documents.writing.tests.office import converted, needs_libreoffice

BOOK, SHEET = "xl/workbook.xml", "xl/worksheets/sheet1.xml"
MARKS = {(1, 2): Decimal("10.00"), (2, 2): Decimal("6.50")}


def gradebook():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Ana's notas"
    sheet.append(["DNI", "Exam", "Quiz", "Final", "Double", "Odd"])
    sheet.append([10, 8, None, "=B2/2+C2/2", "=2*B2"])
    sheet.append([11, 4, 1, "=B3/2+C3/2", "=2*B3"])
    sheet.append([12, 6, "=B4"])
    sheet["F2"] = ArrayFormula("F2:F3", "=C2:C3+1")
    sheet["F4"] = 99
    sheet["J2"] = ArrayFormula("J2:J3", "=B2:B3*3")
    sheet.merge_cells("G2:G3")
    sheet.merge_cells("H2:I2")
    sheet.column_dimensions["C"].font = Font(bold=True)
    sheet.add_data_validation(DataValidation("decimal", "0", "10", sqref="C2:C3"))
    chart = BarChart()
    chart.add_data(Reference(sheet, 4, 2, 4, 3))
    sheet.add_chart(chart, "K2")
    book.defined_names["finals"] = DefinedName("finals", attr_text="'Ana''s notas'!$D$2:$D$3")
    summary = book.create_sheet("Summary")
    summary.append(["=SUM('Ana''s notas'!D2:D3)", "=MAX(finals)", "=A1+1"])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def parts(content):
    package = ZipFile(io.BytesIO(content))
    return {name: package.read(name) for name in package.namelist()}


def zipped(members):
    saved = io.BytesIO()
    with ZipFile(saved, "w") as package:
        for name, content in members.items():
            package.writestr(name, content)
    return saved.getvalue()


def with_sheet(change):
    members = parts(gradebook())
    return zipped({**members, SHEET: change(members[SHEET])})


def filled(content, changes=MARKS):
    original = Original(content, "notas")
    return original.filled(original.sheets[0], changes)


def values(content):
    book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    return [list(sheet.values) for sheet in book]


@pytest.fixture(scope="module")
def calculated():
    """The gradebook as a spreadsheet program saves it: with every formula's result."""
    return {kind: converted({"a.xlsx": gradebook()}, kind)[0] for kind in ("xlsx", "ods")}


@pytest.mark.slow
@needs_libreoffice
def test_libreoffice_recalculates_whatever_depends_on_the_marks(calculated):
    files = {f"saved-as-{kind}.{kind}": filled(content) for kind, content in calculated.items()}
    files["never-calculated.xlsx"] = filled(gradebook())

    for reopened in converted(files, "xlsx"):
        marks, summary = values(reopened)
        assert [row[:6] for row in marks[1:3]] == [
            (10, 8, 10, 9, 16, 11),
            (11, 4, 6.5, 5.25, 8, 7.5),
        ]
        assert summary == [(14.25, 9, 15.25)]


@needs_libreoffice
def test_only_outdated_results_are_dropped(calculated):
    marks, summary = values(filled(calculated["xlsx"]))

    assert marks[1][:5] == (10, 8, 10, None, 16)
    assert summary == [(None, None, None)]


@needs_libreoffice
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_every_cell_of_an_outdated_array_loses_its_result(calculated, kind):
    def arrays(content):
        return [(row[5], row[9]) for row in Original(content, "notas").sheets[0].rows[1:4]]

    assert arrays(calculated[kind]) == [("1", "24"), ("2", "12"), ("99", "")]
    assert arrays(filled(calculated[kind])) == [("", "24"), ("", "12"), ("99", "")]


@pytest.mark.slow
@needs_libreoffice
def test_a_workbook_in_manual_calculation_opens_with_its_totals(calculated):
    members = parts(calculated["xlsx"])
    members[BOOK] = members[BOOK].replace(b"<calcPr", b'<calcPr calcMode="manual"')
    manual = {"a.xlsx": zipped(members), "b.ods": converted({"b.xlsx": zipped(members)}, "ods")[0]}

    reopened = converted({name: filled(content) for name, content in manual.items()}, "xlsx")

    assert [values(content)[1] for content in reopened] == [[(14.25, 9, 15.25)]] * 2
    for content in manual.values():
        assert Original(content, "notas").caveats == [Caveat.MANUAL_CALCULATION]


@needs_libreoffice
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_formulas_and_merged_cells_are_obstacles(calculated, kind):
    original = Original(calculated[kind], "notas")
    asked = dict.fromkeys([(1, 2), (3, 2), (2, 5), (1, 6), (2, 6), (1, 7), (1, 8)], 1)

    assert original.obstacles(original.sheets[0], asked) == {
        **dict.fromkeys([(3, 2), (2, 5)], Obstacle.FORMULA),
        **dict.fromkeys([(1, 6), (2, 6), (1, 8)], Obstacle.MERGED),
    }


def test_parts_that_openpyxl_would_drop_come_back_byte_for_byte():
    sparkline = b'<extLst><ext uri="{05C60535}"><x:sparkline xmlns:x="urn:x"/></ext></extLst>'
    before = parts(
        with_sheet(lambda xml: xml.replace(b"</worksheet>", sparkline + b"</worksheet>"))
    )
    before |= {"xl/vbaProject.bin": bytes(range(256)), "xl/pivotTables/pivotTable1.xml": b"<p/>"}
    types = before["[Content_Types].xml"]
    before["[Content_Types].xml"] = types.replace(
        b"openxmlformats-officedocument.spreadsheetml.sheet.main",
        b"ms-excel.sheet.macroEnabled.main",
    )

    original = Original(zipped(before), "notas.xlsm")
    after = parts(original.filled(original.sheets[0], MARKS))

    assert (original.extension, original.caveats) == ("xlsm", [Caveat.PIVOT_TABLE])
    assert list(after) == list(before)
    assert all("worksheets/" in name for name in before if before[name] != after[name])
    around = re.compile(b"<sheetData>.*</sheetData>")
    assert around.split(after[SHEET]) == around.split(before[SHEET])


def test_a_cell_that_the_file_left_out_takes_its_columns_style():
    sheet = openpyxl.load_workbook(io.BytesIO(filled(gradebook()))).active

    assert (sheet["C2"].font.bold, sheet["C3"].font.bold) == (True, False)


def test_a_new_column_widens_the_sheet_and_its_text_stays_text():
    content = filled(gradebook(), {(0, 11): "=Nota <ñ>", (1, 11): 7})

    sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True).active
    assert [row[11] for row in sheet.values][:2] == ["=Nota <ñ>", 7]
    assert sheet["L1"].data_type == "s"


@pytest.mark.parametrize(
    "respelled",
    [
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb' r="([AB]?[123]|C3)"', b"", xml),
        lambda xml: xml.replace(b"><c ", b">\n  <c ").replace(b'"', b"'"),
    ],
    ids=["prefixes", "no addresses", "indented"],
)
def test_any_spelling_of_the_xml_is_filled(respelled):
    marks, _summary = values(filled(with_sheet(respelled)))

    assert [row[:3] for row in marks[1:3]] == [(10, 8, 10), (11, 4, 6.5)]


def test_a_shared_formula_is_followed_across_its_columns():
    def shared(xml):
        row = (
            b'<row r="6"><c r="B6"><f t="shared" ref="B6:C6" si="0">SUM(B2:B3)</f><v>12</v></c>'
            b'<c r="C6"><f t="shared" si="0"/><v>1</v></c></row>'
        )
        return xml.replace(b"</sheetData>", row + b"</sheetData>")

    assert values(filled(with_sheet(shared)))[0][5][2] is None


@pytest.mark.parametrize(
    ("formula", "reads"),
    [
        ('IF($B$2>0,"C3",SUM(D:E))', {Columns("S", 1, 1), Columns("S", 3, 4)}),
        ("Q2!A1+'Q 3'!B1:C9", {Columns("Q2", 0, 0), Columns("Q 3", 1, 2)}),
        ("1+TRUE", set()),
        *((text, None) for text in ('INDIRECT("C2")', "SUM(2:2)", "Tabla[Nota]", "IVA*2", "A1)")),
        ("SUM(Uno:Dos!A1)", None),
    ],
)
def test_a_formula_that_is_not_understood_may_read_anything(formula, reads):
    assert reads_of(formula, "S") == reads


def test_equal_rows_and_cells_of_an_ods_are_split():
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = f"""<office:document-content {spaces}><table:table table:name="S">
      <table:table-row table:number-rows-repeated="3">
        <table:table-cell table:number-columns-repeated="3"><text:p>x</text:p></table:table-cell>
      </table:table-row></table:table></office:document-content>"""

    after = filled(zipped({"content.xml": content}), {(1, 1): 5, (1, 4): 6})

    rows = [row.cells for row in Original(after, "notas").sheets[0].rows]
    assert rows == [("x", "x", "x"), ("x", "5", "x", "", "6"), ("x", "x", "x")]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a,b,c\nñ,1.5,\nx,2,9", "a,b,c\nñ,1.5,10.00\nx,2,6.50"),
        ('a,b,c\r\nñ,"1,5",\r\nx,2\r\n', 'a,b,c\r\nñ,"1,5","10,00"\r\nx,2,"6,50"\r\n'),
        ('a;b;c\rñ;1;""\r"x\ry;";2;;z\r', 'a;b;c\rñ;1;"10,00"\r"x\ry;";2;6,50;z\r'),
        ('"a,b,c"\n"ñ,""1,5"","\n"x,2,"', '"a,b,c"\n"ñ,""1,5"",""10,00"""\n"x,2,""6,50"""'),
    ],
)
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("", "cp1252"), ("\ufeff", "utf-16-be")],
)
def test_a_csv_keeps_its_encoding_quotes_and_decimal_mark(before, after, mark, encoding):
    assert filled((mark + before).encode(encoding)) == (mark + after).encode(encoding)


def test_a_result_that_does_not_read_back_is_never_given_out(monkeypatch):
    monkeypatch.setattr(TextFile, "filled", lambda *_: b"a,b,c\nx,1,6.50\ny,2,10.00")

    with pytest.raises(FileError, match="could not be filled safely"):
        filled(b"a,b,c\nx,1,\ny,2,")


def test_a_format_that_cannot_be_kept_says_what_to_do():
    with pytest.raises(FileError, match="save it as XLSX, ODS or CSV"):
        Original(b"<table><tr><td>DNI</td><td>Nota</td></tr></table>", "notas.xls")


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(part=st.sampled_from([SHEET, BOOK, "_rels/.rels"]), data=st.data())
def test_a_damaged_workbook_is_filled_or_refused(part, data):
    members = parts(gradebook())
    spot = data.draw(st.sampled_from(list(re.finditer(rb'"[^"]*"|(?<=<f>)[^<]+', members[part]))))
    junk = data.draw(st.sampled_from([b'""', b'"0"', b'"inf"', b'"A1:"', b'"ZZZZ9"', b"(')", b"}"]))
    members[part] = members[part][: spot.start()] + junk + members[part][spot.end() :]

    try:
        original = Original(zipped(members), "notas")
        original.obstacles(original.sheets[0], MARKS)
        content = original.filled(original.sheets[0], MARKS)
    except FileError as error:
        message = str(error)
        assert message.startswith("notas")
    else:
        assert Original(content, "notas").sheets[0].rows
