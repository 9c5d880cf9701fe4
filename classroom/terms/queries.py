import math
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from django.db.models import Count, Q, QuerySet

from accounts.courses.models import Course
from accounts.courses.queries import teaches
from accounts.models import User
from classroom.terms.models import Term, Topic
from classroom.terms.term_file import Entry
from documents.answers import Judgement, judge
from documents.text import fold

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

    class Size(TypedDict):
        size: int

    SizedTopic = WithAnnotations[Topic, Size]


def terms_of(course: Course) -> QuerySet[Term]:
    return Term.objects.filter(topic__course=course).select_related("topic").order_by("pk")


def open_terms(course: Course) -> QuerySet[Term]:
    """The one gate: whatever a student can reach is made from these alone."""
    return terms_of(course).filter(topic__is_open=True)


def terms_visible_to(user: User, course: Course) -> QuerySet[Term]:
    return terms_of(course) if teaches(user, course) else open_terms(course)


def topics_visible_to(user: User, course: Course) -> list["SizedTopic"]:
    """Those that have terms, each with its `size`. Topic 2 comes before topic 10."""
    topics = course.topics.annotate(size=Count("terms", filter=Q(terms__removed=False)))
    visible = topics if teaches(user, course) else topics.filter(is_open=True)
    return sorted(visible.filter(size__gt=0), key=_position)


def search(terms: Iterable[Term], sought: str) -> list[Term]:
    """Whatever the case and accents."""
    wanted = fold(sought.strip())
    return [t for t in terms if wanted in fold(f"{t.text} {t.expansion} {t.description}")]


def judge_answer(typed: str, term: Term) -> Judgement:
    """Another term of the course is a wrong answer, however much it looks like a slip."""
    own = {name.casefold() for name in term.names}
    others = Term.objects.filter(topic__course=term.topic.course_id).exclude(pk=term.pk)
    names = (name for pair in others.values_list("text", "expansion") for name in pair)
    return judge(typed, term.names, wrong=[name for name in names if name.casefold() not in own])


def entries(terms: Iterable[Term]) -> list[Entry]:
    return [
        Entry(
            term.text,
            term.topic.name,
            term.expansion,
            term.description,
            tuple(term.forbidden),
        )
        for term in terms
    ]


def _position(topic: Topic) -> tuple[float, int]:
    number = re.search(r"[0-9]{1,6}", topic.name)
    return int(number[0]) if number else math.inf, topic.pk
