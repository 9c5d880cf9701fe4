"""Adding what takes a while to make: the making is heavy work, and only the saving is done here."""

from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile

from accounts import heavy
from accounts.courses.models import Course
from accounts.models import User
from classroom.bank import from_terms, pictures, queries, scaling, services
from classroom.bank.content import Figure, Kind
from classroom.bank.models import Question
from refusals import Refused, gettext_noop

# More than these would hold a page up.
TERMS_IN_A_PAGE = 50


def add_picture(*, course: Course, teacher: User, file: UploadedFile) -> Figure:
    scaling.require_light(file.size or 0)
    picture = heavy.run(teacher, scaling.scaled, file.read())
    pictures.keep(course=course, pictures=[picture])
    return pictures.figure_of(picture)


def add_from_terms(*, course: Course, teacher: User, ids: list[int], kind: Kind) -> list[Question]:
    if len(ids) > TERMS_IN_A_PAGE:
        drafts = heavy.run(teacher, from_terms.drafts, course, ids, kind)
    else:
        drafts = from_terms.drafts(course, ids, kind)
    if not drafts:
        message = gettext_noop(
            "Nothing was added: those terms have such a question already, or too few terms are "
            "in their topic to choose among."
        )
        raise Refused("nothing_to_make", message)
    return services.add(course=course, teacher=teacher, drafts=drafts)


def questions_on(
    *, course: Course, teacher: User, terms: Sequence[int], questions: Sequence[int]
) -> list[int]:
    """Those questions, and one to type for each of those terms, which is made if there is none."""
    typed = queries.questions_of(course).filter(term__in=terms, kind=Kind.TEXT)
    lacking = set(terms).difference(typed.values_list("term", flat=True))
    if drafts := from_terms.drafts(course, sorted(lacking)[:TERMS_IN_A_PAGE], Kind.TEXT):
        services.add(course=course, teacher=teacher, drafts=drafts)
    return list(dict.fromkeys([*questions, *dict(typed.values_list("term", "pk")).values()]))
