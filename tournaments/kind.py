"""The tournament as a kind of activity."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.ledger.models import Reason
from accounts.models import User
from classroom.activities import services as activities
from classroom.activities.kinds import Kind, register
from classroom.activities.models import Activity
from refusals import Refused, gettext_noop
from tournaments.models import KIND, Tournament
from tournaments.services.planning import playable

SWITCH = "contests"


@register
class Tournaments(Kind):
    key = KIND
    title = _("Tournaments")
    order = 60
    new_url_name = "tournaments:new"
    new_label = _("New tournament")
    switch = SWITCH
    is_marked = False
    pays_as = Reason.TOURNAMENT

    def url(self, activity: Activity) -> str:
        page = "tournaments:edit" if activity.is_draft else "tournaments:live"
        return reverse(page, args=[activity.course_id, activity.tournament.pk])

    def begin(self, activity: Activity, teacher: User) -> None:
        playable(activity.tournament.game, activity.tournament.options, teacher, activity.course)

    def discard(self, activity: Activity) -> None:
        activities.hold(activity)
        if Tournament.objects.filter(activity=activity, round__gt=0).exists():
            raise Refused("already_started", gettext_noop("It has started, so end it instead."))
