import math
import re
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from django.db.models import Count, Q, QuerySet

from accounts.courses.models import Course, Section
from accounts.courses.queries import roster
from accounts.courses.reach import reach_of, sections_within
from accounts.models import User
from classroom.terms.filing import holds_anything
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


def topics_open_to(user: User, course: Course) -> QuerySet[Topic]:
    """The one gate: whatever a student can reach is made from these alone.

    For the staff, they are the topics that any of their sections has open.
    """
    reach = reach_of(user, course)
    if reach.is_staff:
        return topics_open_in(course, sections_within(reach, course).values("pk"))
    return topics_open_in(course, roster(course).filter(user=user).values("section"))


def topics_open_in(course: Course, sections: Iterable[Any]) -> QuerySet[Topic]:
    """Those that are open to everyone, or to any of these sections, given by id."""
    opened = Topic.open_for.through.objects.filter(section__in=sections)
    return course.topics.filter(Q(is_open=True) | Q(pk__in=opened.values("topic")))


def topics_open_throughout(course: Course, section_ids: Collection[int]) -> QuerySet[Topic]:
    """What these sections may be shown together. No sections mean the whole course."""
    opened = course.topics.filter(open_for__in=section_ids).annotate(sections=Count("pk"))
    in_each = opened.filter(sections=len(set(section_ids)))
    return course.topics.filter(Q(is_open=True) | Q(pk__in=in_each.values("pk")))


def terms_open_to(user: User, course: Course) -> QuerySet[Term]:
    return terms_of(course).filter(topic__in=topics_open_to(user, course))


def open_terms(course: Course) -> QuerySet[Term]:
    """Those that are open to every student, whatever their section."""
    return terms_of(course).filter(topic__is_open=True)


def terms_visible_to(user: User, course: Course) -> QuerySet[Term]:
    return terms_of(course) if reach_of(user, course).is_staff else terms_open_to(user, course)


def topics_visible_to(user: User, course: Course) -> list["SizedTopic"]:
    """Those that hold anything, each with its `size` in terms. Topic 2 comes before topic 10."""
    is_staff = reach_of(user, course).is_staff
    visible = course.topics.all() if is_staff else topics_open_to(user, course)
    topics = visible.annotate(size=Count("terms", filter=Q(terms__removed=False)))
    return sorted(topics.filter(holds_anything()), key=position_of)


def with_openings(
    topics: Sequence[Topic], sections: Sequence[Section]
) -> list[tuple[Topic, list[Section]]]:
    """Each topic, with those of the sections to which it is open while it is not to everyone."""
    opened = Topic.open_for.through.objects.filter(section__in=sections)
    pairs = set(opened.values_list("topic", "section"))
    return [(topic, [s for s in sections if (topic.pk, s.pk) in pairs]) for topic in topics]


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


def position_of(topic: Topic) -> tuple[float, int]:
    number = re.search(r"[0-9]{1,6}", topic.name)
    return int(number[0]) if number else math.inf, topic.pk
