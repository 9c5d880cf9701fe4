"""From an issuer's word to a session: by the linked account, a new one, or one linked now."""

from contextlib import nullcontext

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import confirming, signing_in
from accounts.access import allow, anyone
from accounts.forms import ConfirmForm, showing_refusal
from accounts.models import User
from accounts.views.signing_in import admit
from campus import entering, identities, steps
from campus.lti import messages
from campus.models import Arrival, Identity


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def arrive(request: HttpRequest, key: str) -> HttpResponse:
    arrival = steps.arrival_for(request, key)
    if arrival.user_id:
        return redirect("campus:enter", key)
    if identity := identities.find(arrival.source, arrival.subject):
        return _let_in(request, arrival, identity)

    obstacle, is_expected = "", False
    if arrival.provider and not arrival.provider.makes_accounts:
        obstacle = "closed"
    elif arrival.platform:
        launch = messages.stored(arrival.launch)
        if launch.person.standing == messages.Standing.LEARNER:
            place = entering.place_awaiting(arrival.platform, launch)
            obstacle = "unconfirmed" if place is None else "held" if place.user_id else ""
            is_expected = not request.user.is_authenticated
    if not obstacle and (is_expected or "new" in request.POST):
        return _let_in(request, arrival, identities.make_account(arrival))

    form = _confirming_form(request)
    if isinstance(request.user, User) and "link" in request.POST and (not form or form.is_valid()):
        with showing_refusal(form) if form else nullcontext():
            if form:
                form.require_owner()
            own = identities.link(user=request.user, source=arrival.source, subject=arrival.subject)
            return _let_in(request, arrival, own)
    values = {"arrival": arrival, "obstacle": obstacle, "form": form}
    return render(request, "campus/arrive.html", values)


def _confirming_form(request: HttpRequest) -> ConfirmForm | None:
    """Whoever has just signed in, as most have, is not asked for their password again."""
    if not request.user.is_authenticated or confirming.is_fresh(request):
        return None
    return ConfirmForm(request.POST if "link" in request.POST else None, request=request)


def _let_in(request: HttpRequest, arrival: Arrival, identity: Identity) -> HttpResponse:
    # A platform speaks of one course: being a student in it takes no role away.
    if arrival.provider or arrival.role:
        identities.follow_mapping(identity, arrival.role)
    user = identity.user
    signing_in.require_welcome(request, user)
    unused = Arrival.objects.filter(pk=arrival.pk, user=None)
    if not (unused.update(user=user) if arrival.platform else unused.delete()[0]):
        raise steps.Stale
    then = reverse("campus:enter", args=[arrival.pk]) if arrival.platform else arrival.next_url
    if request.user == user:
        # This session has passed the second factor already.
        signing_in.start_session(request, user)
        return redirect(then)
    return admit(request, user, then=then)
