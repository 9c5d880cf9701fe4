import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from accounts.courses.roster_file import ids
from accounts.courses.roster_file.births import day_comes_first, parse_birth
from accounts.courses.roster_file.columns import roster_table
from accounts.courses.roster_file.fields import FIELDS, is_campus_id, is_email
from accounts.courses.roster_file.leavers import Leavers
from accounts.courses.roster_file.notes import note_places
from accounts.courses.roster_file.sections import MOST_NAMES, listed_sections
from documents.errors import FileError, Remark, excerpt, too_long
from documents.tabular import AmbiguousColumns, Choice, Record, Table
from documents.tabular.columns import SAMPLE_ROWS
from documents.text import one_line, words

MAX_STUDENTS = 20_000
MAX_ID, MAX_NAME, MAX_EMAIL = 40, 200, 254

_NO_VALUE = re.compile(
    r"[-–—?.#]*|0|#(?![a-z]{1,3}-?\d{4})[a-z¡¿].*|n/?[ad]|null|none|nan", re.IGNORECASE
)
_ADDRESS = re.compile(r"(?<![^\s<:,;])[^\s<>:,;@]++@[^\s<>,;@]++")
_SUFFIX = re.compile(
    r"(?i:[js]n?r\.?|ph\.? ?d\.?|m\.d\.|esq\.?|hijo|fils|fill|[23][nr]d)|I{2,3}|IV"
)
_TYPOGRAPHY = str.maketrans("’‘´‐‑–", "'''---")


@dataclass(frozen=True, slots=True)
class Student:
    national_id: str  # empty when the file has none for this student
    name: str
    email: str = ""
    group: int | None = None  # None when the ID does not tell: the teacher assigns one
    born: datetime.date | None = None
    row: int = 0
    sections: tuple[str, ...] = field(default=(), compare=False)  # the names that may be one


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    remarks: list[Remark]
    file: str = ""
    sections: tuple[str, ...] | None = None  # the names that are, if a person has said


def read_roster(data: bytes, name: str, choice: Choice | None = None) -> Roster:
    """Raises `FileError` with every bad row, or `AmbiguousColumns`, which `choice` settles."""
    table = roster_table(data, name, choice or Choice())
    if len(table.records) > MAX_STUDENTS:
        raise FileError(name, _("it has more than %(limit)s students.") % {"limit": MAX_STUDENTS})
    day_first = day_comes_first(record["born"] for record in table.records)
    if day_first is None:
        cause = _("dates such as 01/02/2004 were read with the day first.")
        table.remarks.append(Remark(name, cause))
    students: dict[str, Student] = {}
    problems: list[Remark] = []
    notes, leavers = note_places(table.records), Leavers(table.header)
    spell_id = ids.campus_id if _has_campus_ids(table) else ids.normalise_id
    sections = listed_sections(table, choice or Choice())
    for place, record in enumerate(table.records):
        if place in notes:
            table.leave_out(record)
            continue
        student = _student(record, spell_id, sections[place], day_first=day_first is not False)
        if cause := leavers.cause(record, student.name):
            table.remarks.append(table.remark(record, cause))
            continue
        twin = students.setdefault(_identity(student), student)
        if twin is not student:
            both = tuple(dict.fromkeys(twin.sections + student.sections))[:MOST_NAMES]
            students[_identity(student)] = replace(twin, sections=both)
        if _is_shifted(record, table):
            problems += table.unquoted_separator(record).problems
        elif cause := _problem(student, twin, record):
            problems.append(table.remark(record, cause))
        else:
            table.remarks.extend(table.remark(record, c) for c in _warnings(student, twin, record))
    if problems:
        raise FileError.of(problems)
    if not students:
        raise FileError(name, _("there are no students in it."))
    if "id" in table.columns and not any(student.national_id for student in students.values()):
        raise AmbiguousColumns(
            name,
            _("the column of IDs is empty."),
            fields=FIELDS,
            sheet=table.sheet,
            header=table.header,
            guess=table.columns,
        )
    listed = list(students.values())
    return Roster(listed, [*table.remarks, *_shared_addresses(listed, name)], name)


def _has_campus_ids(table: Table) -> bool:
    """Some campuses use the DNI as their own number, and then its letter shows."""
    if not table.header or "id" not in table.columns:
        return False
    is_dni = any(ids.id_likeness(record["id"]) == 1 for record in table.records[:SAMPLE_ROWS])
    return is_campus_id(table.header[table.columns["id"]]) and not is_dni


def _shared_addresses(students: list[Student], name: str) -> Iterator[Remark]:
    owners: dict[str, Student] = {}
    for student in students:
        owner = owners.setdefault(student.email.lower(), student)
        if student.email and owner is not student:
            cause = _("“%(name)s” shares the address %(email)s with “%(other)s” in row %(row)s.")
            shown = {"name": excerpt(student.name), "other": excerpt(owner.name), "row": owner.row}
            yield Remark(name, cause % {**shown, "email": excerpt(student.email)}, student.row)


def _is_shifted(record: Record, table: Table) -> bool:
    """Whether a separator with no quotes has pushed the rest of the row one column on."""
    if not table.header or not table.spilt(record):
        return False
    last = len(table.header.cells) - 1
    return (
        any(record.columns.get(each) == last for each in ("name", "first_name", "surname"))
        or bool(record["email"] and not is_email(record["email"]))
        or not ids.id_likeness(record["id"])
    )


def _student(
    record: Record, spell_id: Callable[[str], str], sections: tuple[str, ...], *, day_first: bool
) -> Student:
    national_id = "" if _NO_VALUE.fullmatch(record["id"]) else spell_id(record["id"])
    email = _ADDRESS.search(record["email"])  # the first, as in `Ana <ana@example.org>`
    return Student(
        national_id=national_id,
        name=_name(record),
        email=email[0] if email else "",
        group=ids.group_of(national_id),
        born=parse_birth(record["born"], day_first=day_first),
        row=record.line,
        sections=sections,
    )


def _name(record: Record) -> str:
    parts = [record["first_name"], record["surname"], record["second_surname"]]
    if record["name"] and not (parts[0] and parts[1]):
        parts = [_turned_round(record["name"])]
    return one_line(" ".join(parts)).translate(_TYPOGRAPHY)


def _turned_round(name: str) -> str:
    """`Pine, Brian, Jr.` and `Pine, Jr., Brian` are `Brian Pine, Jr.`, which stays as it is."""
    first, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
    given = [part for part in rest if part not in suffixes]
    return ", ".join([" ".join([*given, first]), *suffixes]) if len(given) < 2 else name


def _identity(student: Student) -> str:
    """An ID that is masked, or has no digit, tells nobody apart. Even masks can coincide."""
    if re.search(r"\d", student.national_id) and ids.MASK not in student.national_id:
        return student.national_id
    return f"{student.national_id} {student.name} {student.email}"


def _problem(student: Student, twin: Student, record: Record) -> str:
    if ids.is_rounded(student.national_id):
        return _(
            "the ID “%(id)s” has lost its last digits, so its group is unknown. "
            "Format that column as text in Excel and save again."
        ) % {"id": excerpt(record["id"])}
    if not student.name:
        return _("the student has no name. Fill it in, or remove the row.")
    values = (student.national_id, student.name, student.email)
    for value, limit in zip(values, (MAX_ID, MAX_NAME, MAX_EMAIL), strict=True):
        if len(value) > limit:
            return too_long(value, limit)
    if sorted(words(twin.name)) != sorted(words(student.name)):
        return _("“%(name)s” has the same ID, %(id)s, as “%(other)s” in row %(row)s.") % {
            "name": excerpt(student.name),
            "id": excerpt(student.national_id),
            "other": excerpt(twin.name),
            "row": twin.row,
        }
    return ""


def _warnings(student: Student, twin: Student, record: Record) -> Iterator[str]:
    shown = {"id": excerpt(student.national_id), "name": excerpt(student.name), "row": twin.row}
    if twin is not student:
        yield _("“%(name)s” is also in row %(row)s, and counts once.") % shown
        return
    if not student.national_id:
        yield _("“%(name)s” has no ID, and so no group yet.") % shown
    elif student.group is None:
        yield _("the ID “%(id)s” shows no last digit, so “%(name)s” has no group yet.") % shown
    elif ids.MASK in student.national_id:
        yield _("the ID “%(id)s” is masked, but its last digit gives the group.") % shown
    elif ids.has_wrong_letter(student.national_id):
        yield _("the letter of the ID “%(id)s” does not match its number.") % shown
    if not student.email and not _NO_VALUE.fullmatch(record["email"]):
        cause = _("“%(text)s” is not an e-mail address, and was left out.")
        yield cause % {"text": excerpt(record["email"])}
    if not student.born and not _NO_VALUE.fullmatch(record["born"]):
        yield _("“%(text)s” is not a date, and was left out.") % {"text": excerpt(record["born"])}
