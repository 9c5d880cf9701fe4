"""For somebody who has forgotten their password."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import recovery, services, signing_in, visitors
from accounts.access import allow, anyone
from accounts.forms import EmailForm, NewPasswordForm, showing_refusal
from accounts.views.joining import Gone
from accounts.views.signing_in import admit


@allow(anyone)
def forgot(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request.POST or None) if settings.SENDS_MAIL else None
    if form and form.is_valid():
        with showing_refusal(form):
            site_url = visitors.public_url(request, "/").rstrip("/")
            recovery.mail_links(email=form.cleaned_data["email"], site_url=site_url)
            messages.success(request, _("If an account has that address, a link is on its way."))
            return redirect("accounts:sign_in")
    return render(request, "accounts/forgot.html", {"form": form})


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def reset(request: HttpRequest, user_id: int, key: str) -> HttpResponse:
    owner = recovery.user_for(user_id, key)
    if owner is None:
        raise Gone
    signing_in.require_welcome(request, owner)
    form = NewPasswordForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            services.set_password(user=owner, password=form.cleaned_data["password"])
            signing_in.unlock(owner)
            return admit(request, owner)
    return render(request, "accounts/reset.html", {"form": form, "owner": owner})
