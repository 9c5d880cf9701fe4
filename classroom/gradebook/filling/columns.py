"""The headings of gradebooks, in Spanish, Catalan, Galician, French and English."""

from collections.abc import Sequence

from django.utils.translation import pgettext_lazy

from accounts.courses import roster_file
from documents.tabular import Field, Row
from documents.tabular.columns import count_headings
from documents.text import key, listing
from documents.writing.patching.original import Original

_ROSTER = {field.key: field for field in roster_file.FIELDS}
_PARTICIPATION = ["participación", "participation", "participació"]
_GRADE = ["grade", "mark", "nota", "note", "calificación", "qualificació", "cualificación"]

ID, EMAIL = _ROSTER["id"], _ROSTER["email"]
NAMES = [_ROSTER[key] for key in ("name", "first_name", "surname", "second_surname")]

PARTICIPATION = Field(
    "participation", "", hints=["participacion", "participation", "participacio", "particip"]
)
MARK = Field(
    "mark",
    pgettext_lazy("grade", "Mark"),
    [
        *_PARTICIPATION,
        *(f"{word} de {what}" for word in [*_GRADE, "puntos", "points"] for what in _PARTICIPATION),
        *("participation mark", "participation grade", "participation points"),
    ],
    hints=[*PARTICIPATION.hints, *listing("concurso concurs quiz juego recreo dixit dixitnet")],
)
# A column called just "Grade" may be an exam's, so it is only taken when it is empty.
ANY_GRADE = Field("grade", "", _GRADE)
# What can be written. A kind of activity adds its own with `also_fill`.
TARGETS = [MARK]
CHOOSABLE = [ID, EMAIL, *TARGETS]

# Moodle's offline grading worksheet.
MAXIMUM = Field(
    "maximum grade",
    "",
    ["calificación máxima", "qualificació màxima", "cualificación máxima", "note maximale"],
)
SCALE = Field("scale", "", ["escala", "barème"])
CHANGEABLE = Field(
    "grade can be changed",
    "",
    [
        *("la calificación puede ser cambiada", "la qualificació es pot canviar"),
        *("a cualificación pode cambiarse", "la note peut être modifiée"),
    ],
)

KNOWN = [*CHOOSABLE, *NAMES, ANY_GRADE]


def also_fill(*targets: Field) -> None:
    """Each is looked for only when the entries have a value under its key."""
    for listed in (TARGETS, CHOOSABLE, KNOWN):
        listed.extend(targets)


def labels(text: str) -> frozenset[str]:
    return frozenset(map(key, text.split(",")))


# What a row is called that says what each column is out of. Canvas's is "Points Possible".
_MAXIMA = labels(
    "points possible, possible points, max points, maximum points, out of, puntos posibles, "
    "puntos máximos, punts possibles, points possibles, barème, noté sur, note sur"
)
# These may also head the class's best marks, or a list's own rows.
PERHAPS_MAXIMA = labels(
    "max, maximum, máximo, màxim, max score, maximum mark, maximum grade, nota máxima, "
    "calificación máxima, puntuación máxima, puntuació màxima, note max, note maximale, "
    "points, puntos, punts, sobre, sur"
)


def label_of(row: Row) -> str:
    """Its first words, as a key."""
    return key(next((cell for cell in row.cells if has_letters(cell)), ""))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_row_of_maxima(row: Row) -> bool:
    return label_of(row) in _MAXIMA


def open_gradebook(content: bytes, name: str, encoding: str | None = None) -> Original:
    return Original(content, name, encoding=encoding, recognise=_known_headings)


def _known_headings(row: Sequence[str]) -> int:
    return count_headings(row, KNOWN)
