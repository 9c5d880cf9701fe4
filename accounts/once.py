"""Twice is once: a POST that arrives again gets the first one's response, and does nothing.

A page names each form that it draws, in the field `once`; a program may send `Idempotency-Key`.
A POST with neither always acts. So does one whose values differ, and one whose first try
changed nothing or gave a download.
"""

import base64
import hashlib
import time
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.middleware import Middleware, Refusals
from accounts.models import Submission
from live import places
from refusals import Refused, gettext_noop

FIELD = "once"
HEADER = "Idempotency-Key"
KEPT = timedelta(minutes=10)
# How long after a POST began its repeats still wait for it.
PATIENCE = timedelta(seconds=30)
POLL_SECONDS = 0.1
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
_UNSETTLED = "recreo.unsettled"


class Outcome(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


class Sending:
    """One named form, with certain values, from one browser or program."""

    def __init__(
        self, request: HttpRequest, name: str, values: bytes, cookies: Mapping[str, str]
    ) -> None:
        sender = [
            request.headers.get("Authorization", ""),
            cookies.get(settings.SESSION_COOKIE_NAME, ""),
            cookies.get(settings.CSRF_COOKIE_NAME, ""),
        ]
        self.form = _digest("form", sender, name).hex()
        self.key = _digest("key", sender, name, values).hex()
        # A response may hold a secret or a student's data, so only its repeat can read it.
        self._cipher = Fernet(base64.urlsafe_b64encode(_digest("cipher", sender, name, values)))

    @transaction.atomic
    def claim(self) -> Submission | None:
        """The earlier sending, or None if this is the first and may act."""
        finished = Submission.objects.filter(form=self.form).exclude(outcome=None)
        # Saving X, then Y, then X again from one page is three changes.
        finished.exclude(key=self.key).delete()
        Submission.objects.filter(key=self.key, at__lt=timezone.now() - KEPT).delete()
        row, is_first = Submission.objects.get_or_create(key=self.key, form=self.form)
        return None if is_first else row

    def is_under_way(self) -> bool:
        recent = Submission.objects.filter(at__gt=timezone.now() - PATIENCE)
        return recent.filter(key=self.key, outcome=None).exists()

    def remember(self, response: HttpResponse) -> None:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        outcome = Outcome(response.status_code, dict(response.headers), cookies, response.content)
        sealed = self._cipher.encrypt(msgspec.msgpack.encode(outcome))
        Submission.objects.update_or_create(
            key=self.key, form=self.form, defaults={"outcome": sealed}
        )

    def forget(self) -> None:
        Submission.objects.filter(key=self.key).delete()

    def replay(self, sealed: bytes) -> HttpResponse:
        outcome = msgspec.msgpack.decode(self._cipher.decrypt(sealed), type=Outcome)
        location = outcome.headers.get("Location")
        response = HttpResponseRedirect(location) if location else HttpResponse(outcome.content)
        response.status_code = outcome.status
        for header, value in outcome.headers.items():
            response[header] = value
        for cookie in outcome.cookies:
            response.cookies.load(cookie)
        return response


class Once(Middleware):
    """Stands outside whatever sets cookies: a browser drops the first response to a double click,
    so the second must sign it in, or carry the message.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (name := _name(request)):
            return self.get_response(request)
        values = _values(request)
        sending = Sending(request, name, values, request.COOKIES)
        while earlier := sending.claim():
            if earlier.outcome is not None:
                return sending.replay(bytes(earlier.outcome))
            if earlier.at <= timezone.now() - PATIENCE:
                request.META[_UNSETTLED] = True
                return self.get_response(request)
            while sending.is_under_way():
                # The first may be waiting for heavy work, and will need a place to finish in.
                with places.given_up():
                    time.sleep(POLL_SECONDS)

        response, acted = self._act(request)
        if not acted:
            sending.forget()
            return response
        sending.remember(response)
        # Signing in changes the cookies, and a repeat may come with either set.
        given = {cookie.key: cookie.value for cookie in response.cookies.values()}
        afterwards = Sending(request, name, values, request.COOKIES | given)
        if afterwards.key != sending.key:
            afterwards.remember(response)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if _UNSETTLED not in request.META:
            return None
        why = gettext_noop("That was already sent. See whether it worked before sending it again.")
        return Refusals(self.get_response).process_exception(request, Refused("already_sent", why))

    def _act(self, request: HttpRequest) -> tuple[HttpResponse, bool]:
        """The response, and whether the request did something that must not be done again."""
        wrote = False

        def watch(execute: Any, sql: str, *more: Any) -> Any:
            nonlocal wrote
            wrote = wrote or sql.startswith(("INSERT", "UPDATE", "DELETE"))
            return execute(sql, *more)

        with connection.execute_wrapper(watch):
            response = self.get_response(request)
        failed = response.status_code >= 400 or Refusals.MARK in request.META
        is_download = response.streaming or "attachment" in response.get("Content-Disposition", "")
        return response, wrote and not failed and not is_download


def forget_expired() -> None:
    Submission.objects.filter(at__lt=timezone.now() - KEPT).delete()


def _name(request: HttpRequest) -> str:
    # The API's parsers look at its bodies.
    is_api = request.path.startswith("/api/")
    return request.headers.get(HEADER, "") if is_api else request.POST.get(FIELD, "")


def _values(request: HttpRequest) -> bytes:
    if request.content_type not in FORM_TYPES:
        return _digest("values", request.get_full_path(), request.body)
    fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((field, upload.name, content.digest()))
    return _digest("values", request.get_full_path(), sorted(fields), files)


def _digest(purpose: str, *parts: object) -> bytes:
    return salted_hmac(f"once:{purpose}", ascii(parts), algorithm="sha256").digest()
