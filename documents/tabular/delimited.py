"""CSV, TSV and pasted text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from documents import limits
from documents.errors import FileError
from documents.tabular.sheets import Collector, Sheet

# In order of preference: a tab is never there by chance, and a comma often is.
SEPARATORS = ("\t", ";", ",", "|")
_DECLARED = re.compile(r'\A"?sep=(.)"?[;,\t ]*(?=[\r\n])', re.IGNORECASE)
_ROW = re.compile(r'(?:[^"\r\n]++|"[^"]*+"?)++')
_FILLED = re.compile(r"[^\s;,|\"']")
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 100
_SAMPLE_LENGTH = 100_000

Numbered = Iterator[tuple[int, list[str]]]
Recogniser = Callable[[Sequence[str]], int]

csv.field_size_limit(limits.MAX_BYTES)


def read_delimited(text: str, name: str, recognise: Recogniser, separator: str = "") -> Sheet:
    """`recognise` counts the known headings in a row, which is the best sign of the separator."""
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    check_rows(text, name)
    if _is_wrapped(text[:_SAMPLE_LENGTH], recognise):
        text = _unwrapped(text)
    sample = text[:_SAMPLE_LENGTH]
    separator = separator or max(SEPARATORS, key=lambda s: _fitness(sample, s, recognise))
    rows = Collector(name).rows(_checked_rows(text, separator, name))
    return Sheet("", rows, separator=separator)


def check_rows(text: str, name: str) -> None:
    """Counts the rows that hold anything. Line breaks between a cell's quotes do not count."""
    if max(map(text.count, ("\n", "\r", *SEPARATORS))) > limits.MAX_CELLS:
        raise limits.too_many_values(name)
    if text.count("\n") + text.count("\r") > limits.MAX_ROWS:
        filled = filter(_FILLED.search, (row[0] for row in _ROW.finditer(text)))
        limits.check_table(name, rows=sum(1 for _row in islice(filled, limits.MAX_ROWS + 1)))


def split_single_column(sheet: Sheet, name: str, recognise: Recogniser) -> Sheet:
    """Excel leaves a CSV that it failed to split in one column, and then saves it as a workbook."""
    if sheet.separator or any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    lines = [row[0].replace("\n", " ") for row in sheet.rows]
    if not any(recognise(line.split(s)) > 1 for line in lines[:_SAMPLE_ROWS] for s in SEPARATORS):
        return sheet
    split = read_delimited("\n".join(lines), name, recognise)
    rows = [replace(row, line=sheet.rows[row.line - 1].line) for row in split.rows]
    return replace(sheet, rows=rows, separator=split.separator) if rows else sheet


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _split(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")


def _fitness(sample: str, separator: str, recognise: Recogniser) -> tuple[int, int]:
    rows = list(islice(filter(any, _split(_lines(sample), separator)), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    headings = max((recognise(row[:_SAMPLE_COLUMNS]) for row in rows if len(row) > 1), default=0)
    return headings if headings > 1 else 0, widths.total() + max(widths.values(), default=0)


_WRAPPED_LINE = re.compile(r'"((?:[^"]++|"")*+)"([;,\t][^"]*+|\s*)')


def _is_wrapped(sample: str, recognise: Recogniser) -> bool:
    """Excel puts each whole row in quotes when it saves a CSV that it failed to split."""
    lines = [line for line in _lines(sample) if line.strip(";,\t \n")]
    wrapped = list(filter(None, map(_WRAPPED_LINE.fullmatch, lines)))
    for separator in SEPARATORS:
        rows = [found for found in wrapped if separator in found[1]]
        if sum(not found[2].strip(";,\t \n") for found in rows) * 2 > len(lines):
            return True
        # With columns added since, only the header tells it from a first cell in quotes.
        if len(rows) * 2 > len(lines) and recognise(rows[0][1].split(separator)) > 2:
            return True
    return False


def _unwrapped(text: str) -> str:
    return "".join(
        found[1].replace('""', '"') + found[2] if (found := _WRAPPED_LINE.fullmatch(line)) else line
        for line in _lines(text)
    )


def _quote_of(sample: str, sep: str) -> str:
    """LibreOffice can put apostrophes around cells, where others put quotes."""
    lines = [line for line in sample.splitlines() if line.strip()]
    cell = re.compile(rf"(?:^|{sep})'(?:[^']++|'')++'(?:{sep}|$)")
    return "'" if sum(bool(cell.search(line)) for line in lines) * 2 > len(lines) else '"'


def _checked_rows(text: str, separator: str, name: str) -> Numbered:
    """Quotes are CSV's where they are balanced, and part of the text where they are not."""
    sep = re.escape(separator)
    pad = "" if separator == " " else " *+"
    quote = _quote_of(text[:_SAMPLE_LENGTH], sep)
    ending = rf"{quote}{pad}(?={sep}|\n|\Z)"
    quoted = re.compile(rf"{pad}{quote}((?:[^{quote}]++|{quote}{quote})*+){ending}")
    # As MySQL writes it: `"say \"hi\""`.
    escaped = re.compile(rf"{pad}{quote}((?:[^{quote}\\\n]++|\\.)*+){ending}")
    # Programs that separate with tabs seldom quote, so there a lone quote is only a quote.
    plain_quote = re.compile("" if separator == "\t" else rf'{pad}"[^"\n]*+"')
    bare = re.compile(rf"[^{sep}\n]*+")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    position, line = 0, 1
    while position < len(text):
        start = position
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        if quote not in text[start:end]:
            yield line, text[start:end].split(separator, limits.MAX_WRITTEN_COLUMNS)
            position, line = end + 1, line + 1
            continue
        cells: list[str] = []
        while not cells or text[position - 1 : position] == separator:
            if found := quoted.match(text, position):
                cells.append(found[1].replace(quote * 2, quote))
            elif found := escaped.match(text, position):
                cells.append(re.sub(rf"\\([\\{quote}])", r"\1", found[1]))
            elif found := bare.match(text, position):
                if found[0].lstrip().startswith('"') and not plain_quote.match(text, position):
                    cause = _('a quote (") opens here and never closes.')
                    raise FileError(name, cause, line)
                cells.append(found[0])
            if len(cells) > limits.MAX_WRITTEN_COLUMNS:
                raise limits.too_wide(name, line)
            assert found
            position = found.end() + 1
        yield line, cells
        line += text.count("\n", start, position)
