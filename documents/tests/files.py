"""Makes the files that the readers' tests need."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
from hypothesis import strategies as st


def delimited(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def archive(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return content.getvalue()


def ods_cell(text, repeats=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeats}">'
    return f"{start}<text:p>{escape(text)}</text:p></table:table-cell>"


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(rows_xml):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="A">{rows_xml}</table:table>'
    return archive(
        {"content.xml": f"<office:document-content {spaces}>{table}</office:document-content>"}
    )


_SPLINTERS = [*'",;\t\n\r\x00<>{}[]:&=*#\\', "\\ud800", "1E+99", "²", "<![", "sep=", "9" * 5000]


@st.composite
def damaged(draw, originals):
    """One of the files, with a few stretches cut out or overwritten."""
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        insert = draw(st.binary(max_size=4) | st.sampled_from(_SPLINTERS).map(str.encode))
        data = data[:at] + insert + data[at + draw(st.integers(0, 12)) :]
    return data
