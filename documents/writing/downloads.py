import re
import unicodedata
from urllib.parse import quote

from django.http import HttpResponse

LONGEST_NAME_BYTES = 160
MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
    "pdf": "application/pdf",
    "tsv": "text/tab-separated-values",
    "txt": "text/plain",
    "xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xml": "application/xml",
}
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_name(name: str, extension: str) -> str:
    """A name that every system takes: `Redes 2ºB / mañana` gives `Redes 2ºB - mañana.pdf`."""
    printable = "".join(" " if unicodedata.category(c)[0] in "CZ" else c for c in name)
    stem = " ".join(re.sub(r'[\\/:*?"<>|%;]+', "-", printable).split())
    stem = stem.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore").strip(" .-") or "recreo"
    return f"{'_' if _WINDOWS_DEVICE.match(stem) else ''}{stem}.{extension}"


def download(content: bytes, name: str, extension: str, *, inline: bool = False) -> HttpResponse:
    """`name` may be any text. `inline` opens the file in the browser where it can."""
    whole = file_name(name, extension)
    plain = unicodedata.normalize("NFKD", whole).encode("ascii", "ignore").decode()
    fallback = file_name(plain.removesuffix(f".{extension}"), extension)
    disposition = "inline" if inline else "attachment"
    return HttpResponse(
        content,
        content_type=MEDIA_TYPES.get(extension, "application/octet-stream"),
        headers={
            "Content-Disposition": (
                f"{disposition}; filename=\"{fallback}\"; filename*=utf-8''{quote(whole)}"
            ),
            "Cache-Control": "private, no-store",
        },
    )
