from typing import Any

from accounts.courses.models import Course
from accounts.menus import Panel, add_panel
from accounts.models import User
from campus import identities
from campus.models import Connection, Delivery, Platform, Provider
from campus.roster import groups
from campus.roster.review import review


def _ways_in(_user: Any, _course: None) -> dict[str, Any] | None:
    providers = list(Provider.objects.filter(is_active=True).order_by("pk"))
    platforms = Platform.objects.filter(is_active=True).exclude(client_id="").order_by("pk")
    names = list(dict.fromkeys(platforms.values_list("name", flat=True)))
    return {"providers": providers, "platforms": names} if providers or names else None


def _linked(user: User, _course: None) -> dict[str, Any] | None:
    own, names = list(user.identities.order_by("pk")), identities.names_in_use()
    others = Provider.objects.filter(is_active=True).exclude(issuer__in=[i.issuer for i in own])
    linked = [(identity, names.get(identity.issuer, identity.issuer)) for identity in own]
    return {"linked": linked, "others": others.order_by("pk")} if own or others else None


def _platform(_user: User, course: Course) -> dict[str, Any] | None:
    connection = Connection.objects.filter(course=course).select_related("platform").first()
    if connection is None:
        return None
    failed = Delivery.objects.filter(line_item__connection=connection).exclude(problem={})
    return {
        "connection": connection,
        "site": connection.platform.name,
        "to_look_at": review(connection).to_look_at,
        "dealt": groups.dealt(connection).count(),
        "unsettled": connection.groups.filter(is_settled=False).count(),
        "is_stuck": bool(connection.marks_problem)
        or failed.filter(member__is_listed=True).exists(),
    }


add_panel("sign_in", Panel("campus/panels/ways_in.html", 0, _ways_in, for_anyone=True))
add_panel("security", Panel("campus/panels/linked.html", 0, _linked))
add_panel("course_teacher", Panel("campus/panels/platform.html", 18, _platform))
