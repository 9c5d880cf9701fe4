from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import allow, anyone
from accounts.courses import arrivals
from accounts.courses.queries import courses_of
from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.check_in import codes, invitations, live
from live.lines import Line, waits_in


@waits_in(Line.HALL)
@allow(anyone)
@never_cache
def check_in(request: HttpRequest, code: str = "") -> HttpResponse:
    """Leads from a code to its activity, whose own page does the checking in."""
    code = code or request.GET.get("code", "")
    found = live.showing(code)
    if found is None:
        values = {"error": _(codes.WRONG) if code else ""}
        return render(request, "check_in/code.html", values, status=404 if code else 200)
    activity, course, user = found.activity, found.activity.course, request.user
    if activity.rehearsal:
        phone = reverse(found.kind.try_phone, args=[course.pk, activity.pk])
        if isinstance(user, User) and reach_of(user, course).is_staff:
            return redirect(phone)
        return render(request, "check_in/code.html", {"rehearsal": redirect_to_login(phone).url})
    invitations.give_pass(request, found.table_id)
    page = activity.get_absolute_url()
    if isinstance(user, User) and courses_of(user).contains(course):
        return redirect(page)
    as_guest = found.kind.page_for_guest(request, activity)
    return redirect(as_guest or arrivals.send_to_join(request, course, then=page))
