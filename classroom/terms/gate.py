"""How topics open to everyone, or to some sections. `services.set_gate` is the way in."""

from collections.abc import Sequence

from accounts.courses.models import Course, Section
from classroom.terms.models import Topic

Opening = Topic.open_for.through


def set_for_everyone(course: Course, topic_ids: Sequence[int], is_open: bool) -> None:
    course.topics.filter(pk__in=topic_ids).update(is_open=is_open)
    Opening.objects.filter(topic__course=course, topic__in=topic_ids).delete()


def open_for(course: Course, topic_ids: Sequence[int], sections: Sequence[Section]) -> None:
    closed = course.topics.filter(pk__in=topic_ids, is_open=False).values_list("pk", flat=True)
    rows = [Opening(topic_id=pk, section_id=section.pk) for pk in closed for section in sections]
    Opening.objects.bulk_create(rows, ignore_conflicts=True)


def close_for(course: Course, topic_ids: Sequence[int], sections: Sequence[Section]) -> None:
    """What was open to everyone stays open to each of the other sections."""
    topics = course.topics.filter(pk__in=topic_ids)
    were_open = list(topics.filter(is_open=True).values_list("pk", flat=True))
    set_for_everyone(course, were_open, is_open=False)
    open_for(course, were_open, list(course.sections.all()))
    Opening.objects.filter(topic__in=topics, section__in=sections).delete()
