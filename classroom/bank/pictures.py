"""A course's pictures: keeping them, letting them go, and who may see one."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils import timezone

from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.courses.reach import reach_of
from accounts.courses.services.changes import hold
from accounts.models import User
from classroom.bank import queries
from classroom.bank.content import Figure
from classroom.bank.models import Picture
from classroom.bank.scaling import Scaled
from refusals import Refused, gettext_noop

MEGABYTES_IN_A_COURSE = 200
# A picture is added before its question is saved.
KEPT_UNUSED = timedelta(days=1)

# An activity that has guests adds a check: is this visitor one of its guests, in that course?
guest_checks: list[Callable[[HttpRequest, Course], bool]] = []


def figure_of(picture: Scaled, description: str = "") -> Figure:
    return Figure(picture.key, description, picture.width, picture.height)


@transaction.atomic
def keep(*, course: Course, pictures: Iterable[Scaled]) -> None:
    """Call it before saving the questions that show them."""
    hold(course)
    drop_unused(course)
    by_key = {picture.key: picture for picture in pictures}
    known = course.pictures.filter(key__in=by_key)
    known.update(added_at=timezone.now())
    new = [
        Picture(course=course, weight=len(each.large) + len(each.small), **vars(each))
        for each in map(by_key.__getitem__, by_key.keys() - known.values_list("key", flat=True))
    ]
    weight = course.pictures.aggregate(all=Sum("weight", default=0))["all"]
    if weight + sum(picture.weight for picture in new) > MEGABYTES_IN_A_COURSE * 2**20:
        message = gettext_noop("A course holds at most %(most)s MB of pictures.")
        raise Refused("too_many_pictures", message, most=MEGABYTES_IN_A_COURSE)
    Picture.objects.bulk_create(new, batch_size=20)


def drop_unused(course: Course) -> None:
    unused = course.pictures.exclude(key__in=queries.questions_of(course).values("picture_key"))
    unused.filter(handed_out=False, added_at__lt=timezone.now() - KEPT_UNUSED).only("pk").delete()


def visible(request: HttpRequest, key: str) -> QuerySet[Picture]:
    """The picture, if this visitor may see it. Only a question that is shown tells its key."""
    named = Picture.objects.filter(key=key)
    for picture in named.select_related("course").defer("large", "small"):
        if _may_see(request, picture):
            return named.filter(pk=picture.pk)
    return named.none()


def _may_see(request: HttpRequest, picture: Picture) -> bool:
    user, course = request.user, picture.course
    if isinstance(user, User) and courses_of(user).filter(pk=course.pk).exists():
        return (
            picture.handed_out
            or reach_of(user, course).is_staff
            or queries.questions_open_to(user, course).filter(picture_key=picture.key).exists()
        )
    return picture.handed_out and any(check(request, course) for check in guest_checks)
