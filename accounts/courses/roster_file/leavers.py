"""Those whom a list still names, though they are not in the class."""

import re

from django.utils.translation import gettext as _

from accounts.courses.roster_file.fields import is_somebody_elses
from documents.errors import excerpt
from documents.tabular import Record, Row
from documents.text import fold, listing, words

_ABOUT_ENROLMENT = listing(
    """estado estat etat status statut state situacion situacio situation matricula matriculacion
    inscripcion inscripcio inscription enrolment enrollment enrolled registration"""
)
# A payment can be cancelled, and a grant refused, with the student still in the class.
_ABOUT_SOMETHING_ELSE = listing(
    """pago pagament paiement payment fee fees recibo rebut beca bourse grant entrega lliurament
    submission remise devoir examen exam civil marital transporte comedor menjador cantine"""
)
_GONE = re.compile(
    r"""(?:(?:matricula|inscripcion?|inscription|enroll?ment|dad[oa]|donad?[at]|de|en)\ )*
    (?:anul+(?:ad[oa]|at|acion?)|anul\ la\w+|annul(?:ee?|ation)|cancel+(?:ad[oa]|at|ed)
    |cancel\ la\w+|ba[ij]x?a|tras+l+ad(?:o|ad[oa]|at)|trasllat|transfer+(?:ed|ee?|t|id[oa]|it)
    |moved|left|withdr[ae]wn?|withdrawal|dropped|unenroll?ed|deregistered|inacti(?:v[eoa]|f|u)
    |retirad[oa]|retirat|renuncia|desmatricula(?:d[oa]|t)|radi(?:ee?|ation)|demission\w*
    |desinscrite?|sortie?|partie?|mutee?|abandon\w*|no\ matricula(?:d[oa]|t)|not\ enroll?ed
    |non\ inscrite?)\b""",
    re.VERBOSE,
)
_ARRIVED = re.compile(r"(?:tras|transfer|moved)\w* (?:in|from|desde|des de|depuis|entrante?)\b")
# The columns that hold a date, or a tick, only for those who have left.
_LEAVING = re.compile(
    r"(?:(?:fecha|data|date|f) )?(?:de |of |d )?(?:la )?"
    r"(?:baja|baixa|anulacion|radiation|withdrawal|withdrawn)(?: date)?"
)
_NOT_LEFT = listing("n no non false falso fals faux 0")
_TEST_STUDENT = re.compile(
    r"student test|test student|(?:estudiante|alumno) de prueba|de prueba estudiante"
    r"|prueba estudiante de|estudiant de prova|de prova estudiant|etudiant test|test etudiant"
    r"|.*\bpreviewuser\b.*"
)


def _has_gone(state: str) -> bool:
    said = " ".join(words(state[:200]))
    return bool(_GONE.match(said)) and not _ARRIVED.match(said)


class Leavers:
    def __init__(self, header: Row | None) -> None:
        self._states: list[int] = []
        self._dates: dict[int, str] = {}
        for column, heading in enumerate(header.cells if header else ()):
            said = words(heading[:200])
            if _LEAVING.fullmatch(" ".join(said)):
                self._dates[column] = heading
            elif _ABOUT_ENROLMENT.intersection(said) and not (
                _ABOUT_SOMETHING_ELSE.intersection(said) or is_somebody_elses(heading)
            ):
                self._states.append(column)

    def cause(self, record: Record, name: str) -> str:
        """Why the student is left out. Empty for one who is in the class."""
        if not record["id"] and _TEST_STUDENT.fullmatch(" ".join(words(name[:200]))):
            cause = _("“%(name)s” is the platform's test student, and was left out.")
            return cause % {"name": excerpt(name)}
        row = record.row
        signs = [row[c] for c in self._states if _has_gone(row[c])]
        signs += [
            f"{heading}: {row[column]}"
            for column, heading in self._dates.items()
            if words(row[column]) and fold(row[column]) not in _NOT_LEFT
        ]
        if not signs:
            return ""
        cause = _("“%(name)s” is no longer enrolled (%(state)s), and was left out.")
        return cause % {"name": excerpt(name), "state": excerpt(signs[0])}
