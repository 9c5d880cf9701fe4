"""Signing in and out, and choosing a language."""

import time

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import signing_in, two_factor
from accounts.access import allow, anyone
from accounts.forms import CodeForm, SignInForm, showing_refusal
from accounts.models import Registration, SiteSettings, User
from live import hub

SECONDS_FOR_CODE = 300


def next_url(request: HttpRequest, otherwise: str = "") -> str:
    wanted = request.POST.get("next") or request.GET.get("next") or otherwise
    is_ours = url_has_allowed_host_and_scheme(wanted, request.get_host())
    return wanted if is_ours and "/" in wanted and wanted.isprintable() else resolve_url("home")


def admit(request: HttpRequest, user: User, *, then: str = "") -> HttpResponse:
    """Signs in somebody who has shown their password, or asks for their second factor."""
    if not user.totp_secret:
        signing_in.start_session(request, user)
        return redirect(then or next_url(request))
    request.session["awaits_code"] = {
        "user": user.pk,
        "password": user.get_session_auth_hash(),
        "until": time.time() + SECONDS_FOR_CODE,
        "next": then or next_url(request),
    }
    return redirect("accounts:code")


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            return admit(request, signing_in.check_password(request, **form.cleaned_data))
    registration = SiteSettings.load().registration
    values = {
        "form": form,
        "next": next_url(request),
        "may_register": registration == Registration.OPEN,
        "may_join": registration != Registration.CLOSED,
    }
    return render(request, "accounts/sign_in.html", values)


@allow(anyone)
@never_cache
def code(request: HttpRequest) -> HttpResponse:
    awaited = request.session.get("awaits_code", {"user": None})
    user = User.objects.filter(pk=awaited["user"]).first()
    if not user or awaited["until"] < time.time():
        return redirect("accounts:sign_in")
    if awaited["password"] != user.get_session_auth_hash():
        return redirect("accounts:sign_in")
    form = CodeForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            two_factor.require_code(user, form.cleaned_data["code"])
            del request.session["awaits_code"]
            signing_in.start_session(request, user)
            return redirect(awaited["next"])
    return render(request, "accounts/code.html", {"form": form})


@allow(anyone)
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    logout(request)
    if user_id:
        hub.recheck_access(user_id)
    return redirect("home")


@allow(anyone)
@require_POST
def language(request: HttpRequest) -> HttpResponse:
    response = redirect(next_url(request, request.headers.get("Referer", "")))
    chosen = request.POST.get("language", "")
    if chosen in dict(settings.LANGUAGES):
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, chosen, max_age=365 * 24 * 3600)
        if request.user.is_authenticated:
            User.objects.filter(pk=request.user.pk).update(language=chosen)
    return response
