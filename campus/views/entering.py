"""The last steps of a launch: which course it is, and where it leads."""

from django.contrib import messages as notices
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest, allow, signed_in
from accounts.courses.models import Course
from accounts.courses.queries import courses_of
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from campus import connections, entering, steps
from campus.forms import ConnectForm, LinkForm
from campus.lti import links, messages
from campus.models import Arrival, Platform
from campus.views.platform import addresses, handed_back, posts_to_platform
from refusals import Forbidden, gettext_noop


@allow(signed_in)
@never_cache
@posts_to_platform
def enter(request: SignedInRequest, key: str) -> HttpResponse:
    arrival, user = steps.arrival_for(request, key), request.user
    if arrival.user != user or arrival.platform is None:
        raise steps.Stale
    launch = messages.stored(arrival.launch)
    connection = connections.find(arrival.platform, launch)
    if connection is None:
        return _connect(request, arrival.platform, launch)
    course = connection.course
    connections.follow(connection, launch)
    entering.enter(connection, launch, user)
    if not courses_of(user).contains(course):
        values = {"arrival": arrival, "obstacle": "unconfirmed", "is_linked": True}
        return render(request, "campus/arrive.html", values)
    if launch.link_request:
        return _choose_link(request, arrival, launch, course)
    arrival.delete()
    if launch.activity_id is None:
        return redirect(course)
    if url := entering.activity_url(course, launch.activity_id, user):
        return redirect(url)
    notices.info(request, _("That activity is not open for you. Here is the rest of the course."))
    return redirect(course)


def _connect(request: SignedInRequest, platform: Platform, launch: messages.Launch) -> HttpResponse:
    entering.require_may_connect(request.user, launch)
    form = ConnectForm(request.POST or None, teacher=request.user)
    if form.is_valid():
        with showing_refusal(form):
            connections.connect(
                platform=platform, launch=launch, teacher=request.user, **form.cleaned_data
            )
            return redirect(request.path)
    values = {"form": form, "platform": platform, "launch": launch}
    return render(request, "campus/connect.html", values)


def _choose_link(
    request: SignedInRequest, arrival: Arrival, launch: messages.Launch, course: Course
) -> HttpResponse:
    if not reach_of(request.user, course).is_staff:
        raise Forbidden("not_staff", gettext_noop("Only the course's staff can choose a link."))
    # A colleague may have connected the course while the form for that was open.
    sent = request.POST if "activity" in request.POST else None
    form = LinkForm(sent, teacher=request.user, course=course)
    values = {"form": form, "platform": arrival.platform, "course": course}
    if not form.is_valid():
        return render(request, "campus/choose_link.html", values)
    assert arrival.platform
    chosen = form.cleaned_data["activity"]
    arrival.answer = links.answer(
        arrival.platform,
        launch,
        url=addresses(request).launch,
        title=form.titles.get(chosen, "Recreo"),
        activity_id=chosen,
    )
    if arrival.frame:
        Arrival.objects.filter(pk=arrival.pk).update(answer=arrival.answer)
        return render(request, "campus/link_chosen.html", values)
    arrival.delete()
    return render(request, "campus/link_chosen.html", values | {"answer": handed_back(arrival)})
