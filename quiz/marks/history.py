"""What teachers have changed in a quiz's marks, read back from the staff log."""

from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.formats import localize
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import log
from quiz.marks.results import Results
from quiz.models import Quiz

MOST_SHOWN = 200
MOST_NAMED = 5


class Change(NamedTuple):
    at: datetime
    teacher: str
    what: str
    reason: str


def record(quiz: Quiz, teacher: User, action: str, reason: str = "", **data: Any) -> None:
    log.record(
        actor=teacher,
        action=f"marks.{action}",
        course=quiz.course,
        subject=f"quiz:{quiz.pk}",
        reason=reason,
        data=data,
    )


def changes_to(quiz: Quiz, results: Results) -> list[Change]:
    logged = quiz.course.acts.filter(subject=f"quiz:{quiz.pk}", action__startswith="marks.")
    acts = list(logged.order_by("-pk")[:MOST_SHOWN])
    teachers = {user.pk: user.name for user in User.objects.filter(pk__in=logged.values("actor"))}
    names = {line.student.number: line.student.name for line in results.lines}
    return [
        Change(
            act.at,
            teachers.get(act.actor_id or 0, ""),
            _described(act.action.removeprefix("marks."), act.data, names),
            act.reason,
        )
        for act in acts
    ]


def _described(action: str, data: dict[str, Any], names: dict[int, str]) -> str:
    facts = {**data, "student": names.get(data.get("participant", -1), "?")}
    match action:
        case "close":
            return _("Closed the quiz.")
        case "reopen":
            return _("Reopened the quiz.")
        case "enrol":
            return _("Added those who had joined the roster since.")
        case "amend":
            before, after = data["before"], data["after"]
            moved = before.get("guesser_group") != after.get("guesser_group")
            with_group = moved and before["guesser"] == after["guesser"]
            facts |= {key: _turn(data[key], names, with_group) for key in ("before", "after")}
            return _("Turn %(turn)s: from “%(before)s” to “%(after)s”.") % facts
        case "override" if data["after"] is None:
            return _("%(student)s has the computed mark again.") % facts
        case "override":
            facts["mark"] = localize(Decimal(data["after"]))
            return _("Set the mark of %(student)s to %(mark)s.") % facts
        case "group":
            return _("Put %(student)s in group %(after)s.") % facts
    lists = {"present": _("Marked present: %(names)s."), "absent": _("Marked absent: %(names)s.")}
    return " ".join(
        sentence % {"names": _some_of(data[key], names)}
        for key, sentence in lists.items()
        if data.get(key)
    )


def _turn(turn: dict[str, Any], names: dict[int, str], with_group: bool) -> str:
    if turn["void"]:
        return _("void")
    facts = {
        "askers": ", ".join(names.get(number, "?") for number in turn["askers"]),
        "guesser": names.get(turn["guesser"], "?"),
        "words": turn["words_heard"],
    }
    if turn["guesser"] is None:
        return _("nobody guessed; asked by %(askers)s") % facts
    if with_group:
        sentence = _("%(guesser)s at word %(words)s, for group %(group)s; asked by %(askers)s")
        return sentence % {**facts, "group": turn["guesser_group"]}
    return _("%(guesser)s at word %(words)s; asked by %(askers)s") % facts


def _some_of(numbers: list[int], names: dict[int, str]) -> str:
    shown = ", ".join(names.get(number, "?") for number in numbers[:MOST_NAMED])
    return f"{shown} (+{len(numbers) - MOST_NAMED})" if len(numbers) > MOST_NAMED else shown
