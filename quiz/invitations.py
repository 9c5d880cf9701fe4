"""From the projector's code to a student's phone, by way of signing in if need be."""

import time
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.courses.codes import tidy
from live import clock
from quiz import codes, queries
from quiz.models import Quiz

_PASS = "quiz_pass"
_SCANNED = "quiz_scanned"


def invitation(request: HttpRequest, quiz: Quiz) -> dict[str, Any]:
    """What the projector shows now."""
    now = clock.now()
    code = codes.code_at(queries.table_of(quiz), now)
    return {
        "code": code,
        **link(request, reverse("quiz:scanned", args=[code])),
        "address": _for_phones(request, reverse("quiz:check_in")),
        "changes_at": codes.changes_at(now),
    }


def link(request: HttpRequest, path: str) -> dict[str, Any]:
    url = _for_phones(request, path)
    rows = segno.make_qr(url, error="m").matrix
    return {"url": url, "qr": ["".join(map(str, row)) for row in rows]}


def _for_phones(request: HttpRequest, path: str) -> str:
    """The teacher's own address may be one that phones lack."""
    return (settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")) + path


def give_pass(request: HttpRequest, quiz: Quiz) -> None:
    request.session[_PASS] = [quiz.pk, time.time() + codes.PASS_SECONDS]
    request.session[_SCANNED] = clock.now()


def ticket_for_pass(request: HttpRequest, quiz: Quiz, user_id: int) -> str:
    """Signing out ends the session, so one pass cannot check in a row of friends."""
    quiz_id, expires = request.session.get(_PASS, (None, 0))
    if quiz_id != quiz.pk or time.time() > expires:
        return ""
    # Long enough to reload the page.
    request.session[_PASS] = [quiz_id, min(expires, time.time() + codes.TICKET_SECONDS)]
    return codes.ticket(queries.table_of(quiz), user_id, request.session.get(_SCANNED))


def page_for_code(typed: str) -> str | None:
    quiz = queries.quiz_showing(typed)
    return reverse("quiz:scanned", args=[tidy(typed)]) if quiz else None
