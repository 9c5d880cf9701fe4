"""Says which student each row of a gradebook is. Where that is not sure, it is nobody."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.courses.identity import name_key
from classroom.gradebook.directory import Directory, id_key
from classroom.gradebook.filling.entries import Entry
from classroom.gradebook.filling.layout import Layout
from documents.errors import excerpt
from documents.tabular import Row
from documents.text import key


@dataclass(frozen=True)
class Match:
    row: Row
    # Who the row says it is.
    label: str
    entry: Entry | None = None
    by_name: bool = False
    warning: str = ""


def match_rows(layout: Layout, entries: Sequence[Entry]) -> list[Match]:
    directory = Directory(entries)
    found = list(_matches(layout, directory))
    rows_of = Counter(match.entry for match in found)
    sure = Counter(match.entry for match in found if not match.by_name)

    def checked(match: Match) -> Match:
        if match.entry and match.by_name and rows_of[match.entry] > 1:
            warning = _("another row has this name, and nothing else tells who this is.")
            return replace(match, entry=None, warning=warning)
        if match.entry and sure[match.entry] > 1:
            return replace(match, warning=_("this student is on more than one row."))
        return match

    return [checked(match) for match in found]


def _matches(layout: Layout, directory: Directory[Entry]) -> Iterator[Match]:
    """A second list may follow the first, with its columns in another order."""
    header, same_columns = layout.header, True
    for row in layout.body:
        if header and layout.repeats_header(row):
            same_columns = all(key(row[n]) == key(header[n]) for n in layout.chosen.values())
        elif match := _match(row, layout, directory):
            elsewhere = _("it is in another list, whose headings differ.")
            yield match if same_columns else Match(row, match.label, warning=elsewhere)


def _match(row: Row, layout: Layout, directory: Directory[Entry]) -> Match | None:
    national_id, email = (
        row[layout.chosen[role]] if role in layout.chosen else "" for role in ("id", "email")
    )
    name = layout.name_in(row)
    label = excerpt(" · ".join(filter(None, (name, national_id or email))), 120)
    by_id, by_email = directory.by_id(national_id), directory.by_email(email)
    by_name = directory.by_name(name)
    if len({by_id, by_email, by_name} - {None}) > 1:
        warning = _("its ID, e-mail and name belong to different students.")
        return Match(row, label, warning=warning)
    if by_id:
        return Match(row, label, by_id)
    entry = by_email or by_name
    other_id = bool(entry and re.search(r"\d", id_key(national_id)) and id_key(entry.national_id))
    if by_email:
        return Match(row, label, entry, warning=_("matched by e-mail: the ID differs.") * other_id)
    if by_name and other_id:
        return Match(row, label, warning=_("a student has this name, but another ID."))
    if by_name:
        return Match(row, label, entry, by_name=True, warning=_("matched by name alone."))
    # Not "Mean", "Total: 10" or an empty row of formulas.
    is_person = re.search(r"\d", national_id) or "@" in email or _is_full_name(name)
    return Match(row, label) if is_person else None


def _is_full_name(text: str) -> bool:
    return " " in name_key(text) and not re.search(r"[\d:]", text)
