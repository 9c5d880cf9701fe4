import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from rapidfuzz import process

from documents.errors import FileError, Remark, excerpt
from documents.text import key, one_line

DEFAULT_TOPIC = "1"
MAX_TERMS = 10_000


@dataclass(frozen=True, slots=True)
class Entry:
    term: str
    topic: str = DEFAULT_TOPIC
    expansion: str = ""
    description: str = ""
    forbidden: tuple[str, ...] = ()
    row: int = 0


@dataclass(frozen=True)
class TermList:
    terms: list[Entry]
    remarks: list[Remark]

    def find(self, term: str, file: str) -> Entry:
        """As it is written or, failing that, whatever its case and accents."""
        for spelling in (str, str.casefold, key):
            for entry in self.terms:
                if spelling(term) and spelling(entry.term) == spelling(term):
                    return entry
        [nearest] = process.extract(term, [e.term for e in self.terms], processor=key, limit=1)
        cause = _("it has no term “%(term)s”. The nearest is “%(nearest)s”.")
        raise FileError(file, cause % {"term": excerpt(term), "nearest": excerpt(nearest[0])})


def check_count(count: int, name: str) -> None:
    if count > MAX_TERMS:
        raise FileError(name, _("it has more than %(limit)s terms.") % {"limit": MAX_TERMS})


def forbidden_words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, re.split(r"[,;|\n]", text)))))


def export_terms(entries: Iterable[Entry]) -> bytes:
    """The course's JSON form, which reads back as the same terms."""
    records = [
        {
            "termino": entry.term,
            "tema": int(entry.topic)
            if re.fullmatch("[1-9][0-9]{0,8}", entry.topic)
            else entry.topic,
            "acronimo": entry.expansion,
            "descripcion": entry.description,
            **({"prohibidas": list(entry.forbidden)} if entry.forbidden else {}),
        }
        for entry in entries
    ]
    return json.dumps(records, ensure_ascii=False, indent=2).encode() + b"\n"
