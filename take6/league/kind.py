"""The league as a kind of activity."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from classroom.activities import services as activities
from classroom.activities.kinds import Kind, register
from classroom.activities.models import Activity
from refusals import Refused, gettext_noop
from take6.league.models import KIND, Deal


@register
class Leagues(Kind):
    # It has no button among the activities: few courses want one, and the teams' page offers it.
    key = KIND
    title = _("Bot leagues")
    order = 70
    switch = "take6"
    is_marked = False

    def url(self, activity: Activity) -> str:
        page = "league:edit" if activity.is_draft else "league:standings"
        return reverse(page, args=[activity.course_id, activity.league.pk])

    def discard(self, activity: Activity) -> None:
        activities.hold(activity)
        if Deal.objects.filter(league__activity=activity).exists():
            raise Refused("already_started", gettext_noop("It has started, so end it instead."))
