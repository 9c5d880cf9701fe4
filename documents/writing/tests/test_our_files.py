import csv
import io
from decimal import Decimal

import openpyxl
import pytest
from django.utils import translation

from documents.writing.delimited import csv_for_spreadsheets, csv_text
from documents.writing.downloads import download, file_name
from documents.writing.workbooks import Sheet, workbook


@pytest.mark.parametrize("text", ["=1+1", "+34", "-2+3", "@SUM(A1)", "  =A1", "\t=A1", "\r=A1"])
def test_text_in_a_csv_is_never_a_formula(text):
    [[cell]] = csv.reader(io.StringIO(csv_text([[text]]), newline=""))

    assert cell == f"'{text}"


def test_numbers_line_breaks_and_empty_cells_survive_a_csv():
    assert csv_text([[-3, Decimal("6.70"), None, 'a,"b"\nc']]) == '-3,6.70,,"a,""b""\nc"\n'


def test_a_csv_for_people_has_their_languages_numbers():
    with translation.override("es"):
        assert csv_for_spreadsheets([["Peña", Decimal("6.67")]]) == "\ufeffPeña;6,67\n".encode()


def test_text_in_a_workbook_stays_text():
    rows = [["=1+1", Decimal("6.67")], ["nul\x00 \ud800", None], ["#N/A", 3]]

    sheet = openpyxl.load_workbook(io.BytesIO(workbook([Sheet("S", ["=A", "B"], rows)]))).active

    assert [cell.data_type for cell in sheet["A"]] == ["s"] * 4
    assert list(sheet.values)[1:] == [("=1+1", 6.67), ("nul� �", None), ("#N/A", 3)]


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Redes 2ºB / mañana", "Redes 2ºB - mañana.csv"),
        ('../a"b\r\nSet-Cookie: x', "a-b Set-Cookie- x.csv"),
        ("notas\u202evsc.exe", "notas vsc.exe.csv"),
        ("CON", "_CON.csv"),
        (" . ", "recreo.csv"),
        ("ñ" * 300, "ñ" * 80 + ".csv"),
    ],
)
def test_any_text_gives_a_safe_file_name(name, safe):
    assert file_name(name, "csv") == safe


def test_a_download_names_its_file_for_old_clients_too():
    assert download(b"", "Año / 1", "pdf")["Content-Disposition"] == (
        "attachment; filename=\"Ano - 1.pdf\"; filename*=utf-8''A%C3%B1o%20-%201.pdf"
    )
