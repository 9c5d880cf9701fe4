"""Signing in through a provider, and linking and unlinking accounts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import visitors
from accounts.access import SignedInRequest, allow, anyone, signed_in
from accounts.forms import ConfirmForm, showing_refusal
from accounts.views.signing_in import next_url
from campus import identities, sso, steps
from campus.models import Provider


def return_url(request: HttpRequest) -> str:
    return visitors.public_url(request, reverse("campus:sso_return"))


@allow(anyone)
@never_cache
def sign_in(request: HttpRequest, provider_id: int) -> HttpResponse:
    provider = get_object_or_404(Provider, pk=provider_id, is_active=True)
    handshake = steps.begin(request, provider=provider, next_url=next_url(request))
    anew = request.user.is_authenticated
    response = redirect(sso.sign_in_url(provider, handshake, return_url(request), anew=anew))
    steps.mark_browser(request, response)
    return response


@allow(anyone)
@never_cache
def come_back(request: HttpRequest) -> HttpResponse:
    handshake = steps.take_from_provider(request, request.GET.get("state", ""))
    if handshake.linking and handshake.linking != request.user:
        raise steps.Stale
    assert handshake.provider
    person = sso.who_is(handshake.provider, handshake, return_url(request), request.GET)
    if not handshake.linking:
        return redirect("campus:arrive", steps.vouch(handshake, **person._asdict()).key)
    own = identities.link(user=handshake.linking, source=handshake.source, subject=person.subject)
    identities.follow_mapping(own, person.role)
    messages.success(request, _("You can sign in with %(site)s.") % {"site": handshake.source})
    return redirect("accounts:security")


@allow(signed_in)
@never_cache
@sensitive_post_parameters()
def link(request: SignedInRequest, provider_id: int) -> HttpResponse:
    provider = get_object_or_404(Provider, pk=provider_id, is_active=True)
    form = ConfirmForm(request.POST or None, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            handshake = steps.begin(request, provider=provider, linking=request.user)
            url = sso.sign_in_url(provider, handshake, return_url(request), anew=True)
            # Not a redirect, which the security policy allows a form only within the site.
            response = render(request, "campus/leaving.html", {"provider": provider, "url": url})
            steps.mark_browser(request, response)
            return response
    return render(request, "campus/link.html", {"form": form, "provider": provider})


@allow(signed_in)
@sensitive_post_parameters()
def unlink(request: SignedInRequest, identity_id: int) -> HttpResponse:
    identity = get_object_or_404(request.user.identities, pk=identity_id)
    form = ConfirmForm(request.POST or None, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            identities.unlink(identity)
            messages.success(request, _("Your settings are saved."))
            return redirect("accounts:security")
    name = identities.names_in_use().get(identity.issuer, identity.issuer)
    return render(request, "campus/unlink.html", {"form": form, "name": name})
