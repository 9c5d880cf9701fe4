"""How far each student has got, and their mark. It takes the same few queries for any class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import msgspec
from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.courses.models import Place
from classroom.activities.queries import audience
from classroom.bank import content
from classroom.bank.content import Answer as Said
from classroom.bank.content.keys import CloseAnswer
from classroom.bank.content.markup import plain
from classroom.learning.queries import terms_right
from classroom.marking import TOP_MARK, rounded
from study.homework import timing
from study.homework.models import Answer, Attempt, Homework, Item
from study.homework.timing import Allowance

CREDITS_FOR_A_POINT = 20


class Stage(models.TextChoices):
    NOT_STARTED = "not_started", pgettext_lazy("homework", "Not started")
    STARTED = "started", pgettext_lazy("homework", "Started")
    DONE = "done", pgettext_lazy("homework", "Done")
    MISSING = "missing", pgettext_lazy("homework", "Not handed in")


class Given(NamedTuple):
    answer: Said
    score: Fraction | None


class Work(NamedTuple):
    """An attempt, or what was practised towards a goal."""

    attempt: Attempt | None
    given: dict[int, Given]  # by item's number
    score: Fraction
    out_of: int
    ends: datetime
    has_ended: bool
    is_late: bool
    mark: Decimal | None


class Line(NamedTuple):
    place: Place
    allowed: Allowance
    works: Sequence[Work]
    stage: Stage

    @property
    def best(self) -> Work | None:
        """Of those that have ended, or else the one in hand."""
        return max(self.works, key=lambda work: (work.has_ended, work.mark or 0), default=None)

    @property
    def mark(self) -> Decimal | None:
        return best.mark if (best := self.best) and best.has_ended else None

    @property
    def credits(self) -> int:
        return int(CREDITS_FOR_A_POINT * (self.mark or 0))

    @property
    def score(self) -> Fraction:
        return best.score if (best := self.best) else Fraction()

    @property
    def answered(self) -> int:
        best = self.best
        return len(best.given) if best and best.attempt else int(self.score)

    @property
    def in_hand(self) -> Work | None:
        return next((work for work in self.works if not work.has_ended), None)

    @property
    def attempts_left(self) -> int:
        return max(0, self.allowed.attempts - len(self.works))


@dataclass
class Asked:
    """A question, with the answers in each student's best attempt."""

    item: Item
    content: content.Content
    given: list[Given] = field(default_factory=list)
    # In any attempt, since accepting one may make another attempt the best.
    typed: list[Said] = field(default_factory=list)

    @property
    def text(self) -> str:
        return plain(self.content.text)

    @property
    def key(self) -> str:
        return content.key_in_words(self.content)

    @property
    def percent(self) -> int | None:
        scores = [each.score for each in self.given if each.score is not None]
        return round(100 * sum(scores) / len(scores)) if scores else None

    @property
    def commonest_wrong(self) -> tuple[str, int] | None:
        wrong = (each.answer for each in self.given if each.score is not None and each.score < 1)
        said = Counter(content.in_words(self.content, answer) for answer in wrong)
        return said.most_common(1)[0] if said else None

    @property
    def close(self) -> list[CloseAnswer]:
        return content.close_answers(self.content, self.typed)


class Results(NamedTuple):
    lines: list[Line]
    questions: dict[int, Asked]  # by number

    @property
    def stages(self) -> dict[str, int]:
        counted = Counter(line.stage for line in self.lines)
        return {stage.value: counted[stage] for stage in Stage}

    @property
    def worst_first(self) -> list[Asked]:
        answered = (each for each in self.questions.values() if each.given)
        return sorted(answered, key=lambda each: 101 if each.percent is None else each.percent)


def students_of(homework: Homework) -> QuerySet[Place]:
    """Whoever has begun it keeps it on changing section, and nobody is absent who came after."""
    activity = homework.activity
    expected = audience(activity).values("pk")
    if activity.is_closed:
        known = Q(pk__in=activity.marks.values("place"))
        expected = expected.filter(known | Q(pk__in=homework.extensions.values("place")))
    begun = Q(pk__in=homework.attempts.values("place"))
    marked = Q(pk__in=activity.marks.filter(counts=True).values("place"))
    return homework.course.places.filter(Q(pk__in=expected) | begun | marked)


def line_of(homework: Homework, place: Place) -> Line:
    return results_of(homework, Place.objects.filter(pk=place.pk)).lines[0]


def results_of(homework: Homework, places: QuerySet[Place] | None = None) -> Results:
    now, places = timezone.now(), students_of(homework) if places is None else places
    listed = list(places.select_related("section").order_by("name", "pk"))
    extensions = {each.place_id: each for each in homework.extensions.filter(place__in=places)}
    allowed = {place.pk: timing.allowance(homework, extensions.get(place.pk)) for place in listed}
    questions = {item.number: Asked(item, item.content) for item in homework.items.order_by("pk")}
    if homework.goal:
        works = _towards_the_goal(homework, allowed, now)
    else:
        works = _attempts(homework, questions, allowed, now)
    lines = [
        Line(place, allowed[place.pk], works[place.pk], _stage(works[place.pk], own.closes <= now))
        for place, own in zip(listed, allowed.values(), strict=True)
    ]
    for line in lines:
        for number, given in line.best.given.items() if line.best else ():
            questions[number].given.append(given)
    return Results(lines, questions)


def _stage(works: Sequence[Work], has_closed: bool) -> Stage:
    if any(work.has_ended for work in works):
        return Stage.DONE
    return Stage.STARTED if works else Stage.MISSING if has_closed else Stage.NOT_STARTED


def _attempts(
    homework: Homework, questions: dict[int, Asked], allowed: dict[int, Allowance], now: datetime
) -> dict[int, list[Work]]:
    @cache
    def scored(number: int, stored: str) -> Given:
        answer = msgspec.json.decode(stored, type=Said)
        return Given(answer, content.score(questions[number].content, answer))

    attempts = homework.attempts.filter(place__in=list(allowed)).order_by("number")
    given: dict[int, dict[int, Given]] = defaultdict(dict)
    last_saved: dict[int, datetime] = {}
    answers = Answer.objects.filter(attempt__in=attempts).order_by("saved_at")
    for pk, number, stored, at in answers.values_list(
        "attempt", "item__number", "stored", "saved_at"
    ):
        given[pk][number], last_saved[pk] = scored(number, stored), at
        questions[number].typed.append(given[pk][number].answer)

    counting = {n for n, q in questions.items() if q.content.kind.is_scored and not q.item.void}
    works, away_ms = defaultdict(list), timing.server_away_ms()
    for attempt in attempts:
        own, allowance = given[attempt.pk], allowed[attempt.place_id]
        score = Fraction(sum(own[n].score or 0 for n in counting.intersection(own)))
        out_of = len(counting.intersection(attempt.asked))
        ends = timing.end_of(attempt, allowance, away_ms)
        is_late = last_saved.get(attempt.pk, attempt.started_at) > allowance.due
        mark = _mark(homework, score / out_of, is_late) if out_of else None
        works[attempt.place_id].append(
            Work(attempt, own, score, out_of, ends, ends <= now, is_late, mark)
        )
    return works


def _towards_the_goal(
    homework: Homework, allowed: dict[int, Allowance], now: datetime
) -> dict[int, list[Work]]:
    topics = list(homework.topics.values_list("pk", flat=True))

    @cache
    def right_by(until: datetime) -> dict[int, int]:
        return terms_right(list(allowed), topics=topics, since=homework.opens, until=until)

    def work(place: int, own: Allowance, is_late: bool) -> Work:
        right = Fraction(
            min(homework.goal, right_by(own.closes if is_late else own.due).get(place, 0))
        )
        has_ended = right == homework.goal or own.closes <= now
        mark = _mark(homework, right / homework.goal, is_late)
        return Work(None, {}, right, homework.goal, own.closes, has_ended, is_late, mark)

    works = defaultdict(list)
    for place, own in allowed.items():
        best = max(work(place, own, False), work(place, own, True), key=lambda w: w.mark or 0)
        if best.score:
            works[place].append(best)
    return works


def _mark(homework: Homework, share: Fraction, is_late: bool) -> Decimal:
    return rounded(TOP_MARK * share * Fraction(100 - homework.late_penalty * is_late, 100))
