"""Reads the data of a line of the staff log as facts that a person can follow."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.dateparse import parse_datetime
from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format, localize
from django.utils.text import capfirst
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts.models import Role
from accounts.moderation.models import Act, Kind
from accounts.moderation.wording import DETAILS, VALUES

# The keys whose numbers stand for somebody or something, and for what.
NAMING = {
    **dict.fromkeys(["user", "users"], "user"),
    **dict.fromkeys(["place", "places"], "place"),
    **dict.fromkeys(["participant", "askers", "guesser", "present", "absent"], "participant"),
    **dict.fromkeys(["section", "sections"], "section"),
    "topics": "topic",
}
# PostgreSQL does not keep the order of the keys.
_ORDER = {key: index for index, key in enumerate(DETAILS)}
# The sanction's own page has it.
_LEFT_OUT = ("sanction",)


class Mention(NamedTuple):
    kind: str
    number: int
    # A participant's number is within a quiz.
    quiz: int | None = None


class Fact(NamedTuple):
    label: str
    # Each value is one part, or two that lead from one to the other.
    values: list[tuple[str | Mention, ...]]


def subject_of(act: Act) -> Mention | None:
    kind, _colon, number = act.subject.partition(":")
    return Mention(kind, int(number)) if number.isdecimal() else None


def facts_of(act: Act) -> list[Fact]:
    """Where "before" and "after" have details of their own, each detail is one fact."""
    data = {key: value for key, value in act.data.items() if key not in _LEFT_OUT}
    before: dict[str, Any] = {}
    if isinstance(data.get("before"), dict):
        before = data.pop("before")
        data |= data.pop("after")
    facts = []
    for key in sorted(data, key=lambda key: _ORDER.get(key, len(_ORDER))):
        label, values = str(DETAILS.get(key) or _spaced(key)), _values(act, key, data[key])
        if key in before and before[key] != data[key]:
            pairs = zip(_values(act, key, before[key]), values, strict=False)
            facts.append(Fact(label, [(*old, *new) for old, new in pairs]))
        elif data[key] not in (None, []) or key in ("before", "after"):
            facts.append(Fact(label, values))
    return facts


def mentions_in(facts: list[Fact]) -> Iterator[Mention]:
    parts = (part for fact in facts for value in fact.values for part in value)
    return (part for part in parts if isinstance(part, Mention))


def _values(act: Act, key: str, value: Any) -> list[tuple[str | Mention, ...]]:
    if key == "changes":
        return [(_edit(each),) for each in value]
    if isinstance(value, dict) and key in NAMING:
        # A place's new holder, or what it was paid.
        beside = "user" if act.action == "claim.approve" else "amount"
        return [(_value(act, key, int(k)), _value(act, beside, v)) for k, v in value.items()]
    if isinstance(value, dict):
        return [(_value(act, key, k), _value(act, k, v)) for k, v in value.items()]
    if act.action == "marks.close":  # It counts those present, where others list them.
        return [(str(value),)]
    return [(_value(act, key, each),) for each in (value if isinstance(value, list) else [value])]


def _value(act: Act, key: str, value: Any) -> str | Mention:
    match value:
        case None:
            return "–"
        case bool():
            return _("Yes") if value else _("No")
        case int() if key in NAMING:
            subject, kind = subject_of(act), NAMING[key]
            return Mention(
                kind, value, subject.number if subject and kind == "participant" else None
            )
        case int() if key == "weekdays":
            return str(WEEKDAYS[value])
        case int() if key == "amount":
            return f"{value:+}"
        case str() if key == "until" and (moment := parse_datetime(value)):
            return date_format(localtime(moment), "DATETIME_FORMAT")
        case str() if key in ("start", "end"):
            return value[: len("hh:mm")]
        case str() if act.action == "marks.override":
            return localize(Decimal(value))
    known = {**dict(Role.choices), **dict(Kind.choices), **VALUES, **DETAILS}
    return str(known.get(str(value), value))


def _edit(change: dict[str, dict[str, Any]]) -> str:
    """One entry of the message that Django's admin makes."""
    [(verb, what)] = change.items()
    return ", ".join(map(_, what.get("fields", []))) or str(DETAILS.get(verb, verb))


def _spaced(key: str) -> str:
    return capfirst(key.replace("_", " "))
