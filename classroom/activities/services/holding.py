"""What changes to an activity begin with."""

from classroom.activities.models import LONGEST_REASON, Activity
from refusals import Malformed, Refused, gettext_noop


def hold(activity: Activity) -> None:
    """Makes `activity` current, and keeps others from changing it until the transaction ends."""
    try:
        activity.refresh_from_db(from_queryset=Activity.objects.select_for_update(no_key=True))
    except Activity.DoesNotExist:
        raise Refused("activity_gone", gettext_noop("That activity has been deleted.")) from None


def stated(reason: str) -> str:
    if not 0 < len(reason.strip()) <= LONGEST_REASON:
        message = gettext_noop("Give a reason, in at most %(most)s characters.")
        raise Malformed("no_reason", message, most=LONGEST_REASON)
    return reason.strip()
