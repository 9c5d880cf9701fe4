"""Following one's deadlines from outside the site."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, allow, anyone, signed_in
from study.homework.calendar import feed_of
from study.homework.models import Subscription, new_secret


@allow(signed_in)
def deadlines(request: SignedInRequest) -> HttpResponse:
    site, own = _site(request), Subscription.objects.filter(user=request.user).first()
    if request.method == "POST":
        changes: dict[str, object] = {"site_url": site}
        if "by_email" in request.POST:
            changes["by_email"] = request.POST["by_email"] == "yes"
        else:
            changes["key"] = new_secret()
        Subscription.objects.update_or_create(user=request.user, defaults=changes)
        messages.success(request, _("Saved."))
        return redirect("homework:deadlines")
    feed = site + reverse("homework:feed", args=[own.key]) if own else ""
    values = {
        "subscription": own,
        "feed": feed,
        "webcal": f"webcal:{feed.partition(':')[2]}",
        "sends_mail": settings.SENDS_MAIL,
        "has_address": request.user.email or request.user.places.exclude(email="").exists(),
    }
    return render(request, "homework/deadlines.html", values)


@allow(anyone)
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    user = get_object_or_404(Subscription, key=secret, user__is_active=True).user
    with translation.override(user.language or translation.get_language()):
        calendar = feed_of(user, _site(request))
    headers = {"Cache-Control": "private, max-age=600"}
    return HttpResponse(calendar, content_type="text/calendar; charset=utf-8", headers=headers)


def _site(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
