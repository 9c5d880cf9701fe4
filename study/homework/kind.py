"""Homework as a kind of activity."""

from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Place
from accounts.ledger.models import Reason
from accounts.models import User
from classroom.activities.kinds import Kind, Material, Part, register
from classroom.activities.models import Activity, Policy, State
from refusals import Refused, gettext_noop
from study.homework import timing
from study.homework.models import KIND, Homework, Item, Showing
from study.homework.services import planning


@register
class HomeworkKind(Kind):
    key = KIND
    title = _("Homework")
    order = 20
    new_url_name = "homework:new"
    new_label = _("New homework")
    repeats = True
    takes_questions = True
    policy = Policy.ABSENT_IS_ZERO
    pays_as = Reason.HOMEWORK

    def url(self, activity: Activity) -> str:
        page = "homework:edit" if activity.is_draft else "homework:page"
        return reverse(page, args=[activity.course_id, activity.homework.pk])

    def begin(self, activity: Activity, teacher: User) -> None:
        planning.begin(activity.homework, teacher)

    def discard(self, activity: Activity) -> None:
        if activity.homework.attempts.exclude(answers=None).exists():
            message = gettext_noop("Students have answered it, so it cannot be deleted.")
            raise Refused("has_answers", message)

    def withheld(self, course: Course) -> Iterable[int]:
        secret = Q(activity__state=State.DRAFT) | Q(showing=Showing.NEVER)
        own = course.homework.filter(secret | Q(pk__in=timing.running(timezone.now())))
        copies = Item.objects.filter(homework__in=own).exclude(source=None)
        return copies.values_list("source", flat=True)

    def material(self, activity: Activity) -> Material:
        homework = activity.homework
        return Material([], list(planning.plan_of(homework).questions))

    def details(self, activities: Sequence[Activity], user: User) -> dict[int, Part]:
        own = Homework.objects.filter(activity__in=activities)
        return {each.activity_id: Part("homework/listed.html", {"homework": each}) for each in own}

    def workings(self, place: Place) -> dict[int, Part]:
        own = place.marks.filter(activity__kind=KIND, activity__state=State.CLOSED, counts=True)
        return {
            mark.activity_id: Part("homework/working.html", {"mark": mark})
            for mark in own.exclude(value=None).select_related("activity__homework")
        }
