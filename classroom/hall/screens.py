"""Draws a live activity's three pages. Each runs `static/<app>/<screen>/screen.js`."""

from dataclasses import dataclass
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.access import SignedInRequest, View
from accounts.courses.queries import place_of
from accounts.courses.services.changes import require_active
from accounts.signing_in import kept_to_loopback
from classroom.check_in import invitations
from classroom.check_in.live import Live


def shown_in_miniature(view: View) -> View:
    """For the projector's page, which the console frames."""
    framed = csp_replace({"frame-ancestors": [SELF]})
    return xframe_options_sameorigin(framed(view))


@dataclass(frozen=True)
class Screens:
    """What each method is given besides the request reaches its script as `page`."""

    app: str  # names its static folder, and its routes `projector` and `try_phone`
    activity: Live
    table_id: int
    api: str  # under /api/v1/, where its `code/` and `door/` are

    def console(self, request: SignedInRequest, **known: Any) -> HttpResponse:
        ids = [self.activity.course.pk, self.activity.pk]
        links = {
            "projector": reverse(f"{self.app}:projector", args=ids),
            "phone": reverse(f"{self.app}:try_phone", args=ids),
            "ownPhone": invitations.link(request, self.activity.get_absolute_url()),
            "allowOwnPhone": reverse("accounts:security") if kept_to_loopback(request.user) else "",
        }
        return self._draw(request, "console", links | self._door() | known)

    def projector(self, request: HttpRequest, **known: Any) -> HttpResponse:
        console = {"console": self.activity.get_absolute_url()}
        return self._draw(request, "projector", console | self._door() | known)

    def phone(self, request: SignedInRequest, **known: Any) -> HttpResponse:
        place = place_of(request.user, self.activity.course)
        own = {
            "ticket": invitations.ticket_for_pass(request, self.table_id, request.user.pk),
            "student": place.name if place else "",
        }
        return self._draw(request, "phone", own | known)

    def guests_phone(self, request: HttpRequest, nickname: str, **known: Any) -> HttpResponse:
        return self._draw(request, "phone", {"student": nickname, "home": "/"} | known)

    def _door(self) -> dict[str, Any]:
        course_id = self.activity.course.pk
        return {
            "claims": reverse("courses:claims", args=[course_id]),
            "claimsNews": f"claims.{course_id}",
        }

    def _draw(self, request: HttpRequest, screen: str, known: dict[str, Any]) -> HttpResponse:
        activity, course = self.activity, self.activity.course
        require_active(course)
        page = {
            "table": self.table_id,
            "title": activity.title,
            "course": course.name,
            "home": course.get_absolute_url(),
            "rehearsal": activity.rehearsal,
            "api": self.api,
            **known,
        }
        values = {
            "page": page,
            "frame": f"hall/{screen}.css",
            "stylesheet": f"{self.app}/{screen}/screen.css",
            "script": f"{self.app}/{screen}/screen.js",
        }
        return render(request, "hall/screen.html", values)
