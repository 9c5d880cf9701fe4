import datetime
import io

import openpyxl
import pytest

from documents.tabular import read_sheets
from documents.tests.files import ods, ods_row

SHOWN = [
    (0.78, "0%", "78%"),
    (0.125, "0.0%", "12.5%"),
    (0.125, "0.00", "0.13"),
    (1 / 3, "# ?/?", "1/3"),
    (2.5, r"#\ ??/??", "2 1/2"),
    (3, "# ?/?", "3"),
    (1.25, "?/?", "5/4"),
    (0.5, "# ?/8", "4/8"),
    (1234.5, r"#,##0.00\ [$€-40C]", "1,234.50 €"),
    (-5, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($5)"),
    (-9.8, '0.0" m/s"', "-9.8 m/s"),
    (12, '0"%"', "12%"),
    (7, "000", "007"),
    (0.5, "0.###", "0.5"),
    (0.000123, "0.00E+00", "1.23E-04"),
    (2.5, "General", "2.5"),
    (5551234, "000-0000", "5551234"),
    ("0.5", "0%", "0.5"),
    (datetime.datetime.fromisoformat("1969-07-20"), "dd/mm/yyyy", "20/07/1969"),
    (datetime.datetime.fromisoformat("1969-07-20"), "d-mmm", "20-Jul"),
    (datetime.datetime.fromisoformat("1969-07-20"), "mm-dd-yy", "1969-07-20"),
    (datetime.time(15, 5), "h:mm", "15:05"),
    (datetime.time(15, 5), "h:mm AM/PM", "3:05 PM"),
]


@pytest.mark.parametrize(("value", "code", "text"), SHOWN)
def test_a_cell_is_read_as_it_is_shown(value, code, text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.cell(1, 2, value).number_format = code
    book.save(file)

    [sheet] = read_sheets(file.getvalue(), "file", as_shown=True)

    assert sheet.rows[0].cells == ("", text)


def test_opendocument_stores_what_is_shown_beside_the_value():
    value = 'office:value-type="percentage" office:value="0.78"'
    file = ods(ods_row(f"<table:table-cell {value}><text:p>78 %</text:p></table:table-cell>"))

    assert read_sheets(file, "file", as_shown=True)[0].rows[0].cells == ("78 %",)
    assert read_sheets(file, "file")[0].rows[0].cells == ("0.78",)
