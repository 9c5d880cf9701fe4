from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import visitors
from accounts.access import SignedInRequest, allow, anyone, course_member, course_staff
from accounts.courses import arrivals
from accounts.courses.models import Course
from accounts.courses.queries import place_of, roster
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from classroom.activities.views import visitors_url
from classroom.check_in import invitations
from classroom.hall.screens import Screens, shown_in_miniature
from live.lines import Line, waits_in
from polls import guests, queries
from polls.forms import GuestForm
from polls.models import Poll


@waits_in(Line.HALL)
@allow(course_member)
@never_cache
def live(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    reach = reach_of(request.user, course)
    if not (poll := queries.polls_for(request.user, course).filter(pk=poll_id).first()):
        if reach.is_staff:
            raise Http404
        others = queries.running().filter(course=course).exclude(activity=None)
        activity_id = get_object_or_404(others, pk=poll_id).activity_id
        return redirect("activities:waiting", course.pk, activity_id)
    ids = [course.pk, poll.pk]
    if not reach.is_staff:
        place = place_of(request.user, course)
        answers = reverse("polls:answers", args=[*ids, place.pk]) if place else ""
        return _screens(poll).phone(request, answers=answers)
    if poll.table_id is None:
        return redirect("polls:edit", *ids)
    return _screens(poll).console(
        request,
        results=reverse("polls:results", args=ids) if reach.sees_marks else "",
        visitors=visitors_url(poll.activity),
        seconds=poll.seconds,
    )


@waits_in(Line.FRONT)
@allow(course_staff)
@shown_in_miniature
def projector(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    return _screens(queries.poll_for(request.user, course, poll_id)).projector(request)


@waits_in(Line.HALL)
@allow(course_staff)
@never_cache
def try_phone(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    poll = queries.poll_for(request.user, course, poll_id)
    if not poll.rehearsal:
        raise Http404
    invitations.give_pass(request, queries.table_of(poll))
    return _screens(poll).phone(request)


@waits_in(Line.HALL)
@allow(anyone)
@never_cache
def guest(request: HttpRequest, table_id: int) -> HttpResponse:
    """Asks for a nickname, and from then on is the guest's phone."""
    seated = guests.of_session(request.session)
    if seated and seated.poll.table_id == table_id:
        socket = guests.socket_of(table_id)
        return _screens(seated.poll).guests_phone(request, seated.nickname, socket=socket)
    poll = queries.running().filter(table=table_id).first()
    if not (poll and guests.takes_guests(poll) and invitations.has_pass(request, table_id)):
        return redirect("check_in:form")
    if "enrolled" in request.POST:
        return redirect(arrivals.send_to_join(request, poll.course, then=poll.get_absolute_url()))
    form = GuestForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            guests.JOINS_FROM_A_BROWSER.check(device := visitors.device(request))
            guests.remember(request.session, guests.join(poll=poll, **form.cleaned_data))
            guests.JOINS_FROM_A_BROWSER.count(device)
            return redirect(request.path)
    values = {"poll": poll, "form": form, "has_roster": roster(poll.course).exists()}
    return render(request, "polls/guest.html", values)


def _screens(poll: Poll) -> Screens:
    api = f"courses/{poll.course_id}/polls/{poll.pk}/"
    return Screens("polls", poll, queries.table_of(poll), api)
