from django.db.models import QuerySet

from accounts.courses.models import Course
from accounts.courses.queries import teaches
from accounts.models import User
from quiz.terms.models import Term


def terms_of(course: Course) -> QuerySet[Term]:
    return Term.objects.filter(topic__course=course).select_related("topic").order_by("pk")


def open_terms(course: Course) -> QuerySet[Term]:
    """The one gate: whatever a student can reach is made from these alone."""
    return terms_of(course).filter(topic__is_open=True)


def terms_visible_to(user: User, course: Course) -> QuerySet[Term]:
    return terms_of(course) if teaches(user, course) else open_terms(course)
