import csv
import datetime
import json

import pytest

from documents import limits
from documents.errors import FileError
from documents.tabular import (
    ALL_SHEETS,
    AmbiguousColumns,
    Choice,
    Field,
    encoding_remarks,
    read_sheets,
    read_table,
)
from documents.tests.files import archive, delimited, ods, ods_cell, ods_row, xlsx
from documents.writing.tests.office import converted, needs_libreoffice

FIELDS = [
    Field("town", "Town", ["población", "ville"], required=True),
    Field("river", "River", ["río"], required=True, hints=["rio"]),
]
HEADER = ["Población", "Río"]
BODY = [["Logroño", "Ebro; Iregua, Leza"], ["L'Aínsa", 'El "Cinca"'], ["Mérida", "Guadiana"]]
ROWS = [HEADER, *BODY]


def values(data, choice=None):
    return [[r["town"], r["river"]] for r in read_table(data, "f", FIELDS, choice).records]


def refusal(data):
    with pytest.raises(FileError) as caught:
        read_table(data, "f", FIELDS)
    return str(caught.value)


def cells_as(template, row):
    return "".join(template.format(cell) for cell in row)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman", "cp850"]
)
def test_any_usual_separator_and_encoding(separator, encoding):
    assert values(delimited(ROWS, separator, encoding)) == BODY


SAME_TABLE = {
    "titles and gaps": delimited(
        [["Ríos, 2º curso"], [], ["Población", ""], *ROWS[:2], [], *BODY[1:]]
    ),
    "total": delimited([*ROWS, ["TOTAL", "3"]]),
    "footnote": delimited([*ROWS, [], ["Printed on Monday"]]),
    "header on every page": delimited([*ROWS[:2], HEADER, *BODY[1:]]),
    "other order and case": delimited([["RIO ", "x", " ville"], *([b, "", a] for a, b in BODY)]),
    "longer heading": delimited([["Población", "Río principal"], *BODY]),
    "two-row header": delimited([["", "Río", "n"], ["Población", "", "m"], *BODY]),
    "declared separator": b"sep=;\r\n" + delimited(ROWS, ";"),
    "old Mac line ends": delimited(ROWS, lineterminator="\r"),
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "rows wrapped in quotes": delimited([line] for line in delimited(ROWS).decode().splitlines()),
    "UTF-8 saved twice": delimited(ROWS).decode("cp1252").encode(),
    "UTF-8 with a Windows row added": delimited(ROWS[:2]) + delimited(ROWS[2:], encoding="cp1252"),
    "apostrophes for quotes": delimited(ROWS, quotechar="'", quoting=csv.QUOTE_ALL),
    "escaped quotes": delimited(ROWS, doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "a form's headings": delimited([["1. Población (obligatorio)", "Ribera / River"], *BODY]),
    "signed below": delimited([*ROWS, [], ["Autora:", "Rosa Sanz"]]),
    "CSV in a workbook's first column": xlsx(
        {"List": [[line] for line in delimited(ROWS, ";").decode().splitlines()]}
    ),
    "HTML with merged cells": (
        f"<table><tr><td colspan=2>Zona{cells_as('<th>{}', HEADER)}"
        f"<tr><td rowspan=3 colspan='2'>N{'<tr>'.join(cells_as('<td>{}', r) for r in BODY)}</table>"
    ).encode(),
    "plain XML": (
        "<list><about><date/></about><rows>"
        + "".join(f'<row town="{town}"><river>{river}</river></row>' for town, river in BODY)
        + "</rows></list>"
    ).encode(),
    "fenced": b"```csv\n" + delimited(ROWS) + b"```\n",
    "Markdown": "\n".join(
        cells_as("| {} ", row) + "|" for row in [HEADER, ["---", ":-:"], *BODY]
    ).encode(),
    "XLSX": xlsx({"Notes": [["Read me"]], "List": [[], *([None, *row] for row in ROWS)]}),
    "hidden sheet": xlsx({"Old": [HEADER, ["Soria", "Duero"]], "New": ROWS}, hidden=["Old"]),
    "copied sheet": xlsx({"List": ROWS, "List (2)": ROWS}),
    "ODS": ods("".join(ods_row("".join(map(ods_cell, row))) for row in ROWS)),
    "HTML": f"<table>{''.join('<tr>' + cells_as('<td>{}', r) for r in ROWS)}</table>".encode(),
    "Excel 2003 XML": (
        '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet>'
        + "".join(f"<Row>{cells_as('<Cell><Data>{}</Data></Cell>', row)}</Row>" for row in ROWS)
        + "</Worksheet></Workbook>"
    ).encode(),
    "JSON": json.dumps([[dict(zip(HEADER, row, strict=True)) for row in BODY]]).encode(),
    "JSON lines": "\n".join(json.dumps({"town": a, "río": b}) for a, b in BODY).encode(),
}


@pytest.mark.parametrize("kind", SAME_TABLE)
def test_an_untidy_file_reads_as_the_clean_one(kind):
    assert values(SAME_TABLE[kind]) == BODY


@pytest.mark.slow
@needs_libreoffice
@pytest.mark.parametrize("kind", ["xls", "ods", "fods"])
def test_what_libreoffice_saves(kind):
    rows = [["Title"], [], *ROWS, [12345678, datetime.date(2004, 2, 1)]]

    [saved] = converted({"list.xlsx": xlsx({"List": rows})}, kind)

    assert values(saved) == [*BODY, ["12345678", "2004-02-01"]]
    assert read_table(saved, "f", FIELDS).records[0].line == 4


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("cp1251", [["Нижний Новгород", "Волга и Ока"], ["Красноярск", "Енисей"]]),
        ("cp1250", [["Włocławek", "Wisła"], ["Poznań", "Warta"]]),
        ("cp1254", [["Eskişehir", "Porsuk Çayı"], ["Iğdır", "Aras"]]),
    ],
)
def test_another_countrys_encoding_is_chosen_and_never_assumed_in_silence(encoding, body):
    data = delimited([["town", "river"], *body], ";", encoding)

    [remark] = encoding_remarks(data, "f")

    assert "its encoding was assumed to be Western European" in str(remark)
    assert values(data, Choice(encoding=encoding)) == body
    assert encoding_remarks(data, "f", encoding) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "cells", [["H₂O", "ΔH − TΔS"], ["¿2×3?", "±½ €"], ["猫", "😀"], ["a", "b"]]
)
def test_unicode_is_never_in_doubt_however_odd_its_signs(encoding, cells):
    data = delimited([["town", "river"], cells], ";", encoding)
    assert (values(data), encoding_remarks(data, "f")) == ([cells], [])


@pytest.mark.parametrize("encoding", ["klingon", "punycode", "hex", "a\0"])
def test_an_unknown_encoding_is_named(encoding):
    with pytest.raises(FileError, match="there is no encoding called"):
        values(b"town,river", Choice(encoding=encoding))


def test_rows_keep_their_line_past_a_cell_with_line_breaks():
    table = read_table(b'town,river\n\nA,"one\ntwo"\nB,x\n', "f", FIELDS)
    assert [(r.line, r["river"]) for r in table.records] == [(3, "one\ntwo"), (5, "x")]


def test_what_is_left_out_is_said():
    [remark] = read_table(SAME_TABLE["total"], "f", FIELDS).remarks
    assert str(remark).startswith("f, row 5: “TOTAL 3”")


def test_two_candidate_columns_are_asked_about():
    data = b"Title\ntown,rio alto,rio bajo\nA,b,c\n"

    with pytest.raises(AmbiguousColumns, match=r"row 2: .*B \(rio alto\), C \(rio bajo\)") as doubt:
        values(data)

    assert [row.line for row in doubt.value.rows] == [2, 3]
    for answer in (2, "C", "Rio Bajo"):
        assert values(data, Choice({"river": answer})) == [["A", "c"]]


def test_unknown_headings_are_settled_by_a_choice():
    data = b"Stadt,Fluss\nUlm,Donau\n"
    assert "no header says" in refusal(data)
    assert values(data, Choice({"town": "stadt", "river": "fluss"})) == [["Ulm", "Donau"]]
    assert values(data, Choice({"town": 0, "river": 1}, header_row=1)) == [["Ulm", "Donau"]]


def test_sheets_that_differ_are_asked_about():
    data = xlsx({"North": ROWS[:2], "South": [HEADER, BODY[2]]})

    with pytest.raises(AmbiguousColumns) as doubt:
        values(data)

    assert doubt.value.sheets == ["North", "South"]
    assert values(data, Choice(sheet="south")) == [BODY[2]]
    assert values(data, Choice(sheet=ALL_SHEETS)) == [BODY[0], BODY[2]]


REFUSED = {
    "no rows": b" \n",
    "nothing below the header": delimited([HEADER]),
    "PDF": b"%PDF-1.7",
    "row 2: a quote": b'town,river\n"A,b\nC,d\n',
    "row 3: the JSON is broken": b'[\n{"town": "A"}\n{"town": "B"}]',
    "damaged": xlsx({"List": ROWS})[:900],
    "not a workbook": archive({"word/document.xml": "<w/>"}),
    "nested more than": b"[" * 100_000,
    "more than 50000 rows": ods(ods_row(ods_cell("x"), repeats=10**9)),
    "more than 500 columns": ods(ods_row(ods_cell("x", repeats=10**9))),
    "MB of text": ods(ods_row(ods_cell("x" * 10**6, repeats=400))),
    "more than 2000000 values": b"," * 3_000_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_says_why(cause):
    assert cause in refusal(REFUSED[cause])


def test_text_that_is_not_in_the_chosen_encoding_names_its_row():
    with pytest.raises(FileError, match="row 2: the text is not valid utf-8"):
        values(b"town,river\nA,\xf1\n", Choice(encoding="utf-8"))


def test_sizes_are_checked_before_reading(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    assert "unpacks to more" in refusal(archive({"xl/workbook.xml": "0" * 10_001}))
    assert "larger than 20 MB" in refusal(bytes(limits.MAX_BYTES + 1))


def test_the_empty_cells_that_pad_an_ods_cost_nothing():
    padding = ods_row(ods_cell("", repeats=16384), repeats=1_048_000)
    [sheet] = read_sheets(ods(padding + ods_row(ods_cell("x") + ods_cell("", 16383))), "f")
    assert [(row.line, row.cells) for row in sheet.rows] == [(1_048_001, ("x",))]
