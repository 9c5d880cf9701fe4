"""Three weeks of the sample class's homework and practice. The last is still open."""

from datetime import datetime, timedelta
from random import Random

import msgspec

from accounts.courses.models import Course, Place
from accounts.models import User
from classroom.activities.models import Activity
from classroom.bank import content
from classroom.bank.content.scoring import solution
from classroom.learning.models import PRACTICE, Outcome
from classroom.terms.models import Topic
from study.homework.forms import in_a_week
from study.homework.models import Answer, Homework
from study.homework.services import closing
from study.homework.services.planning import Plan, set_homework

# Every so many students, one has stopped coming.
HAS_DRIFTED_AWAY = 11


def invent(course: Course, teacher: User) -> None:
    chance, places = Random(1), list(course.places.order_by("pk"))
    skill = {place: chance.uniform(0.45, 1) for place in places}
    coming = [place for number, place in enumerate(places, 1) if number % HAS_DRIFTED_AWAY]
    topics = course.topics.filter(is_open=True).order_by("pk")
    for weeks_ago, topic in reversed(list(enumerate(reversed(topics)))):
        plan = Plan(questions=list(topic.questions.values_list("pk", flat=True)), due=in_a_week())
        homework = set_homework(course=course, teacher=teacher, plan=plan)
        due = plan.due - timedelta(weeks=weeks_ago + bool(weeks_ago))
        opens = due - timedelta(days=10)
        Homework.objects.filter(pk=homework.pk).update(opens=opens, due=due, closes=due)
        Activity.objects.filter(pk=homework.activity_id).update(opened_at=opens)
        working = {place: skill[place] for place in (coming if weeks_ago else coming[::2])}
        _hand_in(homework, working, opens + timedelta(days=1), chance)
        _practise(topic, working, opens, chance)
        closing.follow_clock(homework)
        Activity.objects.filter(pk=homework.activity_id).exclude(closed_at=None).update(
            closed_at=due
        )


def _hand_in(homework: Homework, skill: dict[Place, float], at: datetime, chance: Random) -> None:
    items = {item: chance.uniform(0.55, 1.2) for item in homework.items.order_by("pk")}
    asked, answers = [item.number for item in items], []
    for place, own in skill.items():
        attempt = homework.attempts.create(
            place=place, number=1, asked=asked, started_at=at, handed_in_at=at
        )
        for item, ease in items.items():
            given = _answer(item.content, chance.random() < own * ease)
            stored = msgspec.json.encode(given).decode()
            answers.append(
                Answer(attempt=attempt, item=item, stored=stored, given_at=at, saved_at=at)
            )
    Answer.objects.bulk_create(answers)


def _answer(question: content.Content, is_right: bool) -> content.Answer:
    key = solution(question)
    if is_right:
        return key
    shifted = tuple((option + 1) % len(question.options) for option in key.options)
    return content.Answer(key.text[:-1], shifted)


def _practise(topic: Topic, skill: dict[Place, float], since: datetime, chance: Random) -> None:
    terms = list(topic.terms.all())
    Outcome.objects.bulk_create(
        Outcome(
            place=place,
            term=term,
            score=chance.random() < own,
            at=since + timedelta(days=chance.uniform(0, 2)),
            source=PRACTICE,
            occasion="sample",
        )
        for place, own in skill.items()
        for term in terms
        if chance.random() < own * own
    )
