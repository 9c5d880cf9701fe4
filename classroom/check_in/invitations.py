"""From the projector's code to a student's phone, by way of signing in if need be."""

import time
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.courses.codes import tidy
from classroom.check_in import codes, live
from live import clock

_PASS = "hall_pass"
_SCANNED = "hall_scanned"


def invitation(request: HttpRequest, table_id: int) -> dict[str, Any]:
    """What the projector shows now."""
    now = clock.now()
    code = codes.code_at(table_id, now)
    return {
        "code": code,
        **link(request, reverse("check_in:scanned", args=[code])),
        "address": _for_phones(request, reverse("check_in:form")),
        "changes_at": codes.changes_at(now),
    }


def link(request: HttpRequest, path: str) -> dict[str, Any]:
    url = _for_phones(request, path)
    rows = segno.make_qr(url, error="m").matrix
    return {"url": url, "qr": ["".join(map(str, row)) for row in rows]}


def _for_phones(request: HttpRequest, path: str) -> str:
    """The teacher's own address may be one that phones lack."""
    return (settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")) + path


def give_pass(request: HttpRequest, table_id: int) -> None:
    request.session[_PASS] = [table_id, time.time() + codes.PASS_SECONDS]
    request.session[_SCANNED] = clock.now()


def has_pass(request: HttpRequest, table_id: int) -> bool:
    given_for, expires = request.session.get(_PASS, (None, 0))
    return given_for == table_id and time.time() <= expires


def ticket_for_pass(request: HttpRequest, table_id: int, user_id: int) -> str:
    """Signing out ends the session, so one pass cannot check in a row of friends."""
    if not has_pass(request, table_id):
        return ""
    _table_id, expires = request.session[_PASS]
    # Long enough to reload the page.
    request.session[_PASS] = [table_id, min(expires, time.time() + codes.TICKET_SECONDS)]
    return codes.ticket(table_id, user_id, request.session.get(_SCANNED))


def page_for_code(typed: str) -> str | None:
    return reverse("check_in:scanned", args=[tidy(typed)]) if live.showing(typed) else None
