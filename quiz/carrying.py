"""A copy of a course has what was chosen for each quiz."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from accounts.courses.models import Course
from classroom.activities.carrying import drafts_of, travelling
from classroom.copies.parts import Arrival, Value
from classroom.terms.models import Topic
from quiz.models import KIND, Quiz, QuizTerm
from quiz.planning import Plan, plan_of
from quiz.rules.state import Setup


class Packed(Value, frozen=True):
    plans: dict[int, Plan] = {}  # by activity


def pack(course: Course) -> Packed:
    quizzes = Quiz.objects.filter(activity__in=travelling(course)).order_by("pk")
    played = QuizTerm.objects.filter(quiz__in=quizzes).exclude(source=None)
    topics_played = defaultdict(set)
    for quiz_id, topic in played.values_list("quiz", "source__topic").distinct():
        topics_played[quiz_id].add(topic)
    standing = set(course.topics.values_list("pk", flat=True))
    plans = {}
    for quiz in quizzes.select_related("table").defer("table__state"):
        plan = plan_of(quiz) if quiz.plan else _as_played(quiz, topics_played[quiz.pk])
        topics = None if plan.topics is None else sorted(standing.intersection(plan.topics))
        plans[quiz.activity_id or 0] = replace(plan, topics=topics)
    return Packed(plans)


def _as_played(quiz: Quiz, topics: set[int]) -> Plan:
    """For a quiz that was given its terms one by one, as all those of the first release were."""
    plan = Plan(topics=list(topics) or None)
    if quiz.table is None:
        return plan
    return replace(plan, options=msgspec.convert(quiz.table.options, Setup).options)


def unpack(packed: Packed, into: Arrival) -> None:
    quizzes = []
    drafts = drafts_of(KIND, list(packed.plans), into)
    for draft, plan in zip(drafts, packed.plans.values(), strict=True):
        topics = plan.topics and [into.find(Topic, old).pk for old in plan.topics]
        stored = msgspec.to_builtins(replace(plan, topics=topics))
        quizzes.append(Quiz(course=into.course, activity=draft, title=draft.title, plan=stored))
    Quiz.objects.bulk_create(quizzes)
