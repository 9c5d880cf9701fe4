"""A user's own settings."""

import json

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import personal_data, services
from accounts.access import SignedInRequest, allow, signed_in
from accounts.forms import ConfirmForm, ProfileForm, showing_refusal
from documents.writing.downloads import download


@allow(signed_in)
def profile(request: SignedInRequest) -> HttpResponse:
    user = request.user
    initial = {field: getattr(user, field) for field in ProfileForm.base_fields}
    form = ProfileForm(request.POST or None, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            services.update_profile(user, **form.cleaned_data)
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
            with translation.override(
                user.language or translation.get_language_from_request(request)
            ):
                messages.success(request, _("Your settings are saved."))
            response = redirect("accounts:profile")
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
            return response
    return render(request, "accounts/profile.html", {"form": form})


@allow(signed_in)
def privacy(request: SignedInRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html")


@allow(signed_in)
def my_data(request: SignedInRequest) -> HttpResponseBase:
    data = personal_data.export(request.user)
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return download(text.encode(), f"recreo-{request.user.username}", "json")


@allow(signed_in)
@sensitive_post_parameters()
def delete(request: SignedInRequest) -> HttpResponse:
    form = ConfirmForm(request.POST or None, request=request)
    if form.is_valid():
        with showing_refusal(form):
            form.require_owner()
            personal_data.delete_account(request.user)
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
