import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.courses.roster_file import ids
from accounts.courses.roster_file.births import day_comes_first, parse_birth
from accounts.courses.roster_file.fields import FIELDS, is_email
from documents.errors import FileError, Remark, excerpt
from documents.tabular import AmbiguousColumns, Choice, Record, Sheet, Table, read_table
from documents.tabular.columns import likeness
from documents.text import key, one_line

MAX_STUDENTS = 20_000
MAX_ID, MAX_NAME, MAX_EMAIL = 40, 200, 254


@dataclass(frozen=True, slots=True)
class Student:
    national_id: str
    name: str
    email: str = ""
    group: int | None = None  # None when the ID does not tell: the teacher assigns one
    born: datetime.date | None = None
    row: int = 0


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    remarks: list[Remark]


class _BadRow(Exception):
    pass


def read_roster(data: bytes, name: str, choice: Choice | None = None) -> Roster:
    """Raises `FileError` with every bad row, or `AmbiguousColumns`, which `choice` settles."""
    table = read_table(data, name, FIELDS, choice, _columns_by_content)
    if len(table.records) > MAX_STUDENTS:
        raise FileError(name, _("it has more than %(limit)s students.") % {"limit": MAX_STUDENTS})
    if not (choice and choice.columns.get("id") is not None):
        _check_id_column(table)
    remarks, problems = list(table.remarks), []
    day_first = day_comes_first(record["born"] for record in table.records)
    if day_first is None:
        remarks.append(Remark(name, _("dates such as 01/02/2004 were read with the day first.")))
    students: dict[str, Student] = {}
    for record in table.records:
        if _is_note(record, table):
            cause = _("“%(text)s” is not a student, and was left out.")
            text = excerpt(" ".join(filter(None, record.row.cells)))
            remarks.append(table.remark(record, cause % {"text": text}))
            continue
        try:
            student = _student(record, table, day_first=day_first is not False)
            causes = _add(student, students, record)
        except _BadRow as bad:
            problems.append(table.remark(record, str(bad)))
        else:
            remarks += [table.remark(record, cause) for cause in causes]
    if problems:
        raise FileError.of(problems)
    if not students:
        raise FileError(name, _("there are no students in it."))
    return Roster(list(students.values()), remarks)


def _columns_by_content(sheet: Sheet) -> Mapping[str, int] | None:
    """A pasted list needs no header if it has one column of DNIs and one of names."""
    rows = [row for row in sheet.rows[:200] if len(row.cells) > 1]
    kinds: dict[str, list[int]] = {"id": [], "email": [], "name": []}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        values = [row[column] for row in rows if row[column]]
        if likeness(values, ids.id_likeness) > 0.6:
            kinds["id"].append(column)
        elif likeness(values, is_email) > 0.6:
            kinds["email"].append(column)
        elif likeness(values, lambda value: not re.search(r"\d", value)) > 0.6:
            kinds["name"].append(column)
    if any(len(columns) > 1 for columns in kinds.values()) or not kinds["id"]:
        return None
    if not ids.id_likeness(rows[0][kinds["id"][0]]):
        return None  # a header in words that we do not know
    return {kind: columns[0] for kind, columns in kinds.items() if columns}


def _check_id_column(table: Table) -> None:
    """Groups come from the ID, so a campus's own number must never pass for it unasked."""
    sample, chosen = table.records[:200], table.columns["id"]

    def look(column: int) -> float:
        return likeness([r.row[column] for r in sample if r.row[column]], ids.id_likeness)

    width = max(len(record.row.cells) for record in sample)
    heading = table.header[chosen] if table.header else ""
    own, named = look(chosen), re.search("dni|ni[ef]|pas+[aep]|docum", key(heading))
    rival = max(range(width), key=look)
    if named or own > 0.6 or (look(rival) <= 0.6 and FIELDS[0].match(heading) == 2):
        return
    cause = _("the column “%(heading)s” does not look like DNIs, which decide the groups.")
    raise AmbiguousColumns(
        table.file,
        cause % {"heading": excerpt(heading)},
        fields=FIELDS,
        sheet=table.sheet,
        header=table.header,
        guess={**table.columns, "id": rival if look(rival) > 0.6 else chosen},
    )


def _is_note(record: Record, table: Table) -> bool:
    """A subtitle or a footnote: a lone cell that is neither an ID nor a student's name."""
    filled = [cell for cell in record.row.cells if cell]
    if not any(record[field] for field in table.columns):
        return True
    if len(filled) > 1:
        return False
    if record["id"]:
        return not re.fullmatch(r"[A-Z]{0,3}[\d*]+[A-Z]?", ids.normalise_id(record["id"]))
    return bool(re.search(r"[\d:#*]", filled[0])) and not is_email(filled[0])


def _student(record: Record, table: Table, *, day_first: bool) -> Student:
    national_id, name = ids.normalise_id(record["id"]), _name(record)
    email = one_line(record["email"]).removeprefix("mailto:").strip("<>")
    shown = {"id": excerpt(record["id"]), "name": excerpt(name)}
    if table.sheet.separator and table.header and _is_shifted(record, len(table.header.cells)):
        cause = _("it has more cells than the header. Put quotes around any with “%(separator)s”.")
        raise _BadRow(cause % {"separator": table.sheet.separator})
    if ids.is_rounded(national_id):
        cause = _(
            "the ID “%(id)s” has lost its last digits, so its group is unknown. "
            "Format that column as text in Excel and save again."
        )
        raise _BadRow(cause % shown)
    if not key(national_id) or re.fullmatch(r"#\S+|n/?[ad]|null|none", record["id"], re.IGNORECASE):
        raise _BadRow(_("“%(name)s” has no ID. Fill it in, or remove the row.") % shown)
    if not name:
        raise _BadRow(_("the student has no name. Fill it in, or remove the row."))
    for value, limit in ((national_id, MAX_ID), (name, MAX_NAME), (email, MAX_EMAIL)):
        if len(value) > limit:
            cause = _("“%(text)s” is longer than %(limit)s characters.")
            raise _BadRow(cause % {"text": excerpt(value), "limit": limit})
    born = parse_birth(record["born"], day_first=day_first)
    return Student(national_id, name, email, ids.group_of(national_id), born, record.line)


def _is_shifted(record: Record, width: int) -> bool:
    """An unquoted separator pushes the rest of its row one column on."""
    if len(record.row.cells) <= width:
        return False
    misplaced_email = "email" in record.columns and not is_email(record["email"])
    last_is_name = any(record.columns.get(f) == width - 1 for f in ("name", "surname"))
    return misplaced_email or last_is_name or not ids.id_likeness(record["id"])


def _name(record: Record) -> str:
    parts = [record["first_name"], record["surname"], record["second_surname"]]
    if record["name"] and not (parts[0] and parts[1]):
        surnames, comma, given = record["name"].partition(",")
        parts = [given, surnames] if comma and "," not in given else [record["name"]]
    return one_line(" ".join(parts))


def _add(student: Student, students: dict[str, Student], record: Record) -> list[str]:
    """Adds the student, and says what the teacher should know of them."""
    shown = {"id": excerpt(student.national_id), "name": excerpt(student.name)}
    if twin := students.get(student.national_id):
        if key(twin.name) != key(student.name):
            cause = _("“%(name)s” has the same ID, %(id)s, as “%(other)s” in row %(row)s.")
            raise _BadRow(cause % {**shown, "other": excerpt(twin.name), "row": twin.row})
        cause = _("“%(name)s” is also in row %(row)s, and counts once.")
        return [cause % {**shown, "row": twin.row}]
    causes = []
    if student.group is None:
        cause = _("the ID “%(id)s” does not show its last digit, so “%(name)s” has no group yet.")
        causes.append(cause % shown)
    elif ids.MASK in student.national_id:
        causes.append(_("the ID “%(id)s” is masked, but its last digit gives the group.") % shown)
    elif ids.has_wrong_letter(student.national_id):
        causes.append(_("the letter of the ID “%(id)s” does not match its number.") % shown)
    if student.email and not is_email(student.email):
        cause = _("“%(text)s” is not an e-mail address, and was left out.")
        causes.append(cause % {"text": excerpt(student.email)})
        student = replace(student, email="")
    if record["born"] and not student.born:
        cause = _("“%(text)s” is not a date, and was left out.")
        causes.append(cause % {"text": excerpt(record["born"])})
    students[student.national_id] = student
    return causes
