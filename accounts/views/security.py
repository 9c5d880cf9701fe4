"""A user's password, e-mail, second factor and tokens."""

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import confirming, forms, services, tokens, two_factor
from accounts.access import SignedInRequest, allow, anyone, signed_in, staff
from accounts.forms import showing_refusal
from accounts.rest import reference
from live import hub


@allow(signed_in)
@sensitive_post_parameters()
def password(request: SignedInRequest) -> HttpResponse:
    form = forms.ChangePasswordForm(request.POST or None, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            services.set_password(user=request.user, password=form.cleaned_data["password"])
            update_session_auth_hash(request, request.user)
            messages.success(request, _("Password changed. Your other devices are signed out."))
            return redirect("accounts:security")
    values = {
        "form": form,
        "sends_mail": settings.SENDS_MAIL,
        "network_is_open": settings.STAFF_ON_LOOPBACK_ONLY,
    }
    return render(request, "accounts/security.html", values)


@allow(signed_in)
@sensitive_post_parameters()
def email(request: SignedInRequest) -> HttpResponse:
    initial = {"email": request.user.email}
    form = forms.ChangeEmailForm(request.POST or None, initial=initial, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            services.update_profile(request.user, email=form.cleaned_data["email"])
            messages.success(request, _("Your settings are saved."))
            return redirect("accounts:security")
    return render(request, "accounts/email.html", {"form": form})


@allow(staff)
@require_POST
def network(request: SignedInRequest) -> HttpResponse:
    services.update_profile(request.user, trusts_network="trust" in request.POST)
    hub.recheck_access(request.user.pk)
    messages.success(request, _("Your settings are saved."))
    return redirect("accounts:security")


@allow(staff)
@never_cache
@sensitive_post_parameters()
def start_two_factor(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.totp_secret:
        return redirect("accounts:security")
    secret = request.session.setdefault("totp_secret", two_factor.new_secret())
    form = forms.StartTwoFactorForm(request.POST or None, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            two_factor.turn_on(user=user, secret=secret, code=form.cleaned_data["code"])
            del request.session["totp_secret"]
            update_session_auth_hash(request, user)
            messages.success(request, _("Two-factor sign-in is on."))
            return redirect("accounts:security")
    picture = segno.make(two_factor.setup_address(user, secret)).svg_data_uri(light="#fff")
    values = {"form": form, "secret": secret, "picture": picture}
    return render(request, "accounts/start_two_factor.html", values)


@allow(signed_in)
@sensitive_post_parameters()
def stop_two_factor(request: SignedInRequest) -> HttpResponse:
    if not request.user.totp_secret:
        return redirect("accounts:security")
    form = forms.ConfirmForm(request.POST or None, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            two_factor.turn_off_own(request.user)
            update_session_auth_hash(request, request.user)
            messages.success(request, _("Two-factor sign-in is off."))
            return redirect("accounts:security")
    return render(request, "accounts/stop_two_factor.html", {"form": form})


@allow(signed_in)
@never_cache
def token_list(request: SignedInRequest) -> HttpResponse:
    text = ""
    if request.method == "POST":
        if not request.user.has_usable_password():
            confirming.require_owner(request, None)
        text = tokens.issue(request.user)[1]
    values = {"tokens": tokens.of(request.user), "new_token": text}
    return render(request, "accounts/tokens.html", values)


@allow(signed_in)
@require_POST
def revoke_token(request: SignedInRequest, token_id: str) -> HttpResponse:
    tokens.revoke(get_object_or_404(tokens.of(request.user), token_key=token_id))
    messages.success(request, _("The token no longer works."))
    return redirect("accounts:tokens")


@allow(signed_in)
@require_POST
def mark_as_bot(request: SignedInRequest) -> HttpResponse:
    services.update_profile(request.user, is_bot="bot" in request.POST)
    messages.success(request, _("Your settings are saved."))
    return redirect("accounts:tokens")


@allow(anyone)
def api_reference(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/api.html", {"tags": reference.routes_by_tag()})
