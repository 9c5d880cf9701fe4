"""Tells a file's format from its content. Its name is only for messages."""

import io
import re

from django.utils.translation import gettext as _

from documents.archives import damaged, open_archive
from documents.decoding import assumed_encoding, decode
from documents.errors import FileError, Remark
from documents.limits import check_size
from documents.structured import load_json, load_xml, looks_like_json
from documents.tabular import excel, web
from documents.tabular.delimited import Recogniser, read_delimited
from documents.tabular.opendocument import read_ods
from documents.tabular.sheets import Sheet

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def encoding_remarks(data: bytes, name: str, encoding: str | None = None) -> list[Remark]:
    """That its encoding was assumed, if it was, for a file that has been read."""
    return [] if is_workbook(data) else assumed_encoding(data, name, encoding)


def read_sheets(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    recognise: Recogniser = lambda cells: 0,
    as_shown: bool = False,
) -> list[Sheet]:
    """The sheets that hold anything, without their empty rows.

    `as_shown` gives a workbook's `78%` as that, and not as 0.78.
    """
    check_size(len(data), name)
    if is_workbook(data):
        sheets = _read_workbook(data, name, as_shown)
    else:
        sheets = _read_text(decode(data, name, encoding).text, name, recognise)
    if not any(sheet.rows for sheet in sheets):
        raise FileError(name, _("there are no rows in it."))
    return [sheet for sheet in sheets if sheet.rows]


def _read_workbook(data: bytes, name: str, as_shown: bool) -> list[Sheet]:
    try:
        if data.startswith(_OLE):
            return excel.read_xls(data, name, as_shown=as_shown)
        archive = open_archive(data, name)
        members = set(archive.namelist())
        if "content.xml" in members:
            return read_ods(archive.open("content.xml"), name, as_shown=as_shown)
        if any(member.startswith("xl/") and member.endswith("book.xml") for member in members):
            return excel.read_xlsx(data, name, as_shown=as_shown)
    except FileError:
        raise
    except Exception as error:  # on a damaged file, these libraries raise nearly anything
        raise damaged(name) from error
    cause = _("this is not a workbook that we can read. Save it as XLSX, ODS or CSV.")
    raise FileError(name, cause)


def _read_text(text: str, name: str, recognise: Recogniser) -> list[Sheet]:
    if looks_like_json(text):
        return web.read_records(load_json(text, name), name, recognise)
    if text.lstrip().startswith("<"):
        try:
            if "<office:spreadsheet" in text:
                return read_ods(io.BytesIO(text.encode()), name)
            if web.SPREADSHEET_ML in text and "Workbook" in text[:2000]:
                return web.read_spreadsheet_ml(load_xml(text, name), name)
        except (ValueError, SyntaxError, LookupError) as error:
            raise damaged(name) from error
        if re.search(r"<t[dh][\s>]", text, re.IGNORECASE):
            return web.read_html(text, name)
        if re.search(r"</[\w:.-]+>\s*\Z", text[-200:]) and re.match(r"\s*<(\?xml|\w+>\s*<)", text):
            return web.read_xml_records(load_xml(text, name), name)
    return [read_delimited(text, name, recognise)]
