"""A workbook's limits are checked before a parser is given its cells."""

import pytest
from openpyxl.worksheet._reader import WorkSheetParser

from documents.errors import FileError
from documents.tabular import read_sheets
from documents.writing.patching import markup
from documents.writing.patching.original import Original
from testing import oversized


def at_most(monkeypatch, owner, method, calls):
    real, allowance = getattr(owner, method), iter(range(calls))

    def counted(*arguments):
        if next(allowance, None) is None:
            pytest.fail(f"{method} ran more than {calls} times")
        return real(*arguments)

    monkeypatch.setattr(owner, method, counted)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("5,000,000 empty cells in a row", "too many styles or empty cells"),
        ("5,000,000 empty cells with an address", "too many styles or empty cells"),
        ("5,000,000 empty cells in 500 rows", "more than 2000000 values"),
        ("5,000,000 empty rows", "too many styles or empty cells"),
        ("XLSX of 1,000,000 rows", "more than 50000 rows"),
    ],
)
def test_a_small_workbook_that_holds_too_much_is_refused_unparsed(monkeypatch, kind, cause):
    content = oversized.ROSTERS[kind]()
    at_most(monkeypatch, WorkSheetParser, "parse_row", 0)

    with pytest.raises(FileError, match=cause):
        read_sheets(content, "f")


@pytest.mark.slow
def test_a_column_styled_to_the_last_row_is_read_and_filled_without_parsing_it(monkeypatch):
    content = oversized.styled_to_the_last_row()
    at_most(monkeypatch, WorkSheetParser, "parse_row", 1000)
    at_most(monkeypatch, markup.Element, "__init__", 2000)

    original, mark = Original(content, "f"), {(1, 2): 7}
    assert not original.obstacles(original.sheets[0], mark)
    filled = original.filled(original.sheets[0], mark)

    assert read_sheets(filled, "f")[0].rows[1].cells == (*oversized.STUDENT, "7")
    assert len(filled) > len(content) / 2  # with its styles
