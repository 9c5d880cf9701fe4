from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.courses.forms import NameForm
from accounts.courses.importing.importers import IMPORTERS
from documents import limits
from documents.decoding import ENCODINGS
from documents.errors import FileError
from documents.tabular import ALL_SHEETS, AmbiguousColumns, Choice, Field, Row
from documents.tabular.columns import column_letter

FIELD_PREFIX = "column_"


class Readable(Protocol):
    """A kind of list, as far as the forms need to know it."""

    @property
    def example(self) -> object: ...

    @property
    def fields(self) -> Sequence[Field]: ...


class Source(NamedTuple):
    name: str
    content: bytes


def read_upload(file: UploadedFile) -> Source:
    limits.check_size(file.size or 0, file.name or "")
    return Source(file.name or "", file.read())


class SourceField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> Source | None:
        file = super().clean(data, initial)
        try:
            return read_upload(file) if file else None
        except FileError as error:
            raise forms.ValidationError(str(error)) from None


class UploadForm(forms.Form):
    file = SourceField(label=_("Choose a file"), required=False)
    text = forms.CharField(label=_("Or paste the rows here"), required=False, strip=False)

    def __init__(self, importer: Readable, *arguments: Any) -> None:
        super().__init__(*arguments)
        box = {"rows": 7, "placeholder": importer.example, "spellcheck": "false"}
        self.fields["text"].widget = forms.Textarea(box)

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError(gettext("Choose a file or paste the rows: one of the two."))
        pasted = Source(gettext("Pasted text"), text.encode(errors="replace"))
        self.source = file or pasted


class NewCourseForm(NameForm):
    """The name and each list on one screen."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        for kind, importer in IMPORTERS.items():
            if importer.with_new_course:
                self.fields[kind] = SourceField(
                    label=str(importer.title), help_text=str(importer.help), required=False
                )


def choice_in(query: QueryDict, importer: Readable) -> Choice:
    """What the teacher has answered so far: the encoding, the sheet, the header, the columns."""
    sheet, header_row = query.get("sheet") or None, _number(query.get("header_row", ""))
    chosen = {
        field: index
        for name, field in reversed(list(query.items()))
        if name.startswith(FIELD_PREFIX)
        and (index := _number(name.removeprefix(FIELD_PREFIX))) is not None
    }
    columns = {field.key: chosen.get(field.key) for field in importer.fields} if chosen else {}
    return Choice(columns=columns, sheet=sheet, header_row=header_row, encoding=encoding_in(query))


def encoding_in(query: QueryDict) -> str | None:
    """What the teacher has answered to `{% encoding_choice %}`."""
    return next((name for name in ENCODINGS if name == query.get("encoding")), None)


def asking(doubt: AmbiguousColumns, choice: Choice) -> dict[str, Any]:
    """The values of `courses/import/columns_form.html`."""
    guessed = {index: field for field, index in doubt.guess.items()}
    columns = range(doubt.width)
    return {
        "doubt": doubt,
        "header_row": doubt.header_row or _likely_header(doubt.rows),
        "all_sheets": ALL_SHEETS,
        "sheet": choice.sheet or doubt.sheet,
        "encoding": choice.encoding,
        "columns": [
            {
                "name": f"{FIELD_PREFIX}{n}",
                "letter": column_letter(n),
                "field": guessed.get(n),
            }
            for n in columns
        ],
        "rows": [(row.line, [row[n] for n in columns]) for row in doubt.rows],
    }


def _likely_header(rows: Sequence[Row]) -> int | None:
    """A first row of words alone, above rows that all hold figures."""
    has_figures = [any(map(str.isdigit, "".join(row.cells))) for row in rows]
    return rows[0].line if rows[1:] and not has_figures[0] and all(has_figures[1:]) else None


def field_chosen_twice(query: QueryDict) -> bool:
    fields = [field for name, field in query.items() if name.startswith(FIELD_PREFIX) and field]
    return len(set(fields)) < len(fields)


def _number(text: Any) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 8 else None
