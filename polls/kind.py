"""The poll as a kind of activity."""

from collections.abc import Iterable, Sequence

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Place
from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.kinds import Kind, Material, Part, register
from classroom.activities.models import Activity, State
from polls.models import KIND, Poll, PollQuestion
from polls.results import results_of
from polls.services import planning, seating


@register
class Polls(Kind):
    key = KIND
    title = _("Polls")
    order = 10
    new_url_name = "polls:new"
    new_label = _("New poll")
    repeats = True
    takes_questions = True

    def url(self, activity: Activity) -> str:
        page = "polls:edit" if activity.is_draft else "polls:live"
        return reverse(page, args=[activity.course_id, activity.poll.pk])

    def marks_url(self, activity: Activity) -> str:
        return reverse("polls:results", args=[activity.course_id, activity.poll.pk])

    def begin(self, activity: Activity, teacher: User) -> None:
        planning.copy_afresh(activity.poll)
        planning.open_hall(activity.poll, teacher)

    def follow_visitor(self, activity: Activity, place: Place, teacher: User) -> None:
        seating.follow_audience(activity.poll)

    def discard(self, activity: Activity) -> None:
        planning.leave_hall(activity.poll)
        if not activity.marks.exists():
            activities.reopen(activity=activity)  # It has ended, and had only guests.

    def withheld(self, course: Course) -> Iterable[int]:
        unfinished = course.activities.filter(kind=KIND).exclude(state=State.CLOSED)
        copies = PollQuestion.objects.filter(poll__activity__in=unfinished).exclude(source=None)
        return copies.values_list("source", flat=True)

    def material(self, activity: Activity) -> Material:
        asked = (each.row.source_id for each in results_of(activity.poll).questions if each.counts)
        return Material([], list(filter(None, asked)))

    def details(self, activities: Sequence[Activity], user: User) -> dict[int, Part]:
        sees_marks = reach_of(user, activities[0].course).sees_marks
        polls = Poll.objects.filter(activity__in=activities)
        marked = set(polls.exclude(activity__marks=None).values_list("pk", flat=True))
        return {
            poll.activity_id or 0: Part(
                "polls/listed.html",
                {"poll": poll, "sees_marks": sees_marks, "has_marks": poll.pk in marked},
            )
            for poll in polls
        }

    def workings(self, place: Place) -> dict[int, Part]:
        own = place.marks.filter(activity__kind=self.key, activity__state=State.CLOSED, counts=True)
        return {
            mark.activity_id: Part("polls/working.html", {"poll": mark.activity.poll, "mark": mark})
            for mark in own.exclude(value=None).select_related("activity__poll")
        }
