"""The ways to get an account, apart from a course's code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import first_admin, invitations, registering, services, signing_in
from accounts.access import allow, anyone
from accounts.forms import FirstAdminForm, RegisterForm, showing_refusal
from accounts.models import User
from accounts.views.signing_in import admit, next_url
from refusals import Refused, gettext_noop


class Gone(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__("link_used", gettext_noop("This link has been used, or has expired."))


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    services.require_registration(with_course_code=False)
    form = RegisterForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            return admit(request, registering.register(request, **form.cleaned_data))
    return render(request, "accounts/register.html", {"form": form, "next": next_url(request)})


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def make_first_admin(request: HttpRequest, key: str) -> HttpResponse:
    if not first_admin.is_valid(key):
        raise Gone
    signing_in.require_welcome(request, User(role="admin"))
    form = FirstAdminForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            off = ["casino"] if form.cleaned_data.pop("casino") == "no" else []
            return admit(request, first_admin.create(**form.cleaned_data, switched_off=off))
    return render(request, "accounts/first_admin.html", {"form": form})


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    found = invitations.find(key)
    if found is None:
        raise Gone
    signing_in.require_welcome(request, User(role=found.role))
    if request.user.is_authenticated and request.method == "POST":
        invitations.accept(invitation=found, user=request.user)
        return redirect("home")
    form = RegisterForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form):
            user = invitations.accept_as_newcomer(invitation=found, **form.cleaned_data)
            return admit(request, user)
    return render(request, "accounts/invitation.html", {"form": form, "invitation": found})
