"""Practice on the bank's questions, in turn with its terms."""

import secrets
from collections.abc import Collection
from typing import Any

import msgspec
from django.db import transaction
from fsrs import Rating

from accounts.courses.models import Course
from accounts.courses.services.changes import require_active
from accounts.models import User
from classroom.bank import content
from classroom.bank.queries import ready_to_ask
from classroom.terms import slips
from classroom.terms.models import Term
from documents.answers import Verdict
from study.practice import queries, services
from study.practice.models import Drill, Question


def ask_anything(*, user: User, course: Course, topics: Collection[int] = ()) -> Question | Drill:
    """The term or question that is most needed, or the one that is still open."""
    require_active(course)
    services.QUESTIONS.spend(user.pk)
    with transaction.atomic():
        services.hold(user)
        latest = queries.latest_drill(user, course) or queries.latest_question(user, course)
        if latest and not latest.is_settled and _is_wanted(latest, topics):
            return latest
        item = queries.next_of_both(user, course, topics, after=latest)
        if item is None:
            raise services.nothing_to_practise()
        services.clear(user, course)
        if isinstance(item, Term):
            return Question.objects.create(user=user, term=item)
        stored = msgspec.to_builtins(ready_to_ask(course, [item.content])[0])
        seed = secrets.token_hex(16)
        return Drill.objects.create(user=user, question=item, stored=stored, seed=seed)


@transaction.atomic
def answer(*, user: User, course: Course, drill_id: int, reply: content.Reply | None) -> Drill:
    """None gives up. Typed answers are forgiven as a term's are."""
    require_active(course)
    services.hold(user)
    drill = queries.latest_drill(user, course)
    if drill is None or drill.pk != drill_id:
        raise services.passed()
    if drill.is_settled:
        return drill
    asked, is_second_try, score = drill.content, drill.close, 0.0
    drill.reply = reply and msgspec.to_builtins(reply)
    if reply and asked.kind is content.Kind.TEXT:
        typed = content.read(asked, reply, drill.seed).text
        verdict = slips.forgiven(content.judged(asked, typed), slips.words_of(course))
        if verdict is Verdict.CLOSE and not is_second_try:
            drill.save()
            return drill
        score = float(verdict is Verdict.RIGHT)
    elif reply:
        score = float(content.score(asked, content.read(asked, reply, drill.seed)) or 0)
    drill.score = score
    rating = Rating.Again if score < 1 else Rating.Hard if is_second_try else Rating.Good
    services.settle(drill, drill.question, course, rating, score)
    drill.save()
    return drill


def sheet_of(drill: Drill) -> dict[str, Any]:
    """What its student may see."""
    asked = drill.content
    return {
        "id": drill.pk,
        "topic": drill.question.topic.name,
        "question": msgspec.to_builtins(content.shown(asked, drill.seed)),
        "reply": drill.reply,
        "close": drill.close,
        "score": drill.score,
        "key": msgspec.to_builtins(content.revealed(asked, drill.seed))
        if drill.is_settled
        else None,
        "credits": drill.credits,
    }


def _is_wanted(asked: Question | Drill, topics: Collection[int]) -> bool:
    if isinstance(asked, Question) and asked.clues:
        return False
    item = asked.term if isinstance(asked, Question) else asked.question
    return not topics or item.topic_id in topics
