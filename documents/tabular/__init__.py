"""The one reader of tables: CSV, TSV, pasted text, XLSX, XLS, ODS, HTML and JSON, by content."""

from documents.tabular.columns import ALL_SHEETS, AmbiguousColumns, Choice, Field
from documents.tabular.formats import encoding_remarks, is_workbook, read_sheets
from documents.tabular.sheets import Row, Sheet
from documents.tabular.table import Record, Table, find_table, read_table

__all__ = [
    "ALL_SHEETS",
    "AmbiguousColumns",
    "Choice",
    "Field",
    "Record",
    "Row",
    "Sheet",
    "Table",
    "encoding_remarks",
    "find_table",
    "is_workbook",
    "read_sheets",
    "read_table",
]
