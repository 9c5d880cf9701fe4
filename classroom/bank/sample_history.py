"""The sample course's questions, made from the terms of its open topics."""

from accounts.courses.models import Course
from accounts.models import User
from classroom.bank import from_terms, services
from classroom.bank.content import Kind

OF_EACH_TOPIC = {Kind.CHOICE: slice(0, 4), Kind.TEXT: slice(4, 6), Kind.MATCHING: slice(5, 10)}


def invent(course: Course, teacher: User) -> None:
    drafts = []
    for topic in course.topics.filter(is_open=True).order_by("pk"):
        terms = list(topic.terms.order_by("pk").values_list("pk", flat=True))
        for kind, share in OF_EACH_TOPIC.items():
            drafts += from_terms.drafts(course, terms[share], kind)
    services.add(course=course, teacher=teacher, drafts=drafts)
