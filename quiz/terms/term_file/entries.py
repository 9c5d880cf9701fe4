import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from documents.errors import Remark

DEFAULT_TOPIC = "1"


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
