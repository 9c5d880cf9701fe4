"""An attempt as its reader may see it. This alone sends a key or a score to a student."""

from datetime import datetime
from typing import Any

import msgspec
from django.utils import timezone

from classroom.bank import content
from study.homework import timing
from study.homework.models import Attempt
from study.homework.results import results_of


def sheet_of(attempt: Attempt, *, for_teacher: bool = False) -> dict[str, Any]:
    homework, now = attempt.homework, timezone.now()
    [line], questions = results_of(homework, homework.course.places.filter(pk=attempt.place_id))
    work = next(work for work in line.works if work.attempt == attempt)
    has_finished = not line.attempts_left and not line.in_hand
    has_keys = for_teacher or (
        work.has_ended and timing.shows_keys(homework, now, has_finished=has_finished)
    )
    has_score = for_teacher or (work.has_ended and timing.shows_score(homework, now, line.allowed))

    def asked(number: int) -> dict[str, Any]:
        question, given = questions[number], work.given.get(number)
        seed = attempt.seed_for(question.item)
        shown = {"id": number, **msgspec.to_builtins(content.shown(question.content, seed))}
        if given:
            shown["reply"] = content.as_reply(question.content, given.answer, seed)
        if has_keys:
            shown |= {"key": content.revealed(question.content, seed), "void": question.item.void}
            if given and given.score is not None:
                shown["score"] = float(given.score)
        return msgspec.to_builtins(shown)

    return {
        "id": attempt.pk,
        "number": attempt.number,
        "now": _milliseconds(now),
        "ends": _milliseconds(work.ends),
        "has_ended": work.has_ended,
        "late": work.is_late,
        "mark": float(work.mark) if has_score and work.mark is not None else None,
        "questions": [asked(number) for number in attempt.asked],
    }


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
