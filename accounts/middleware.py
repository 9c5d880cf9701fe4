from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import signing_in
from accounts.models import User
from accounts.rest import errors
from refusals import Malformed, Refused, gettext_noop
from refusals.wording import explain

LARGEST_ID = 2**63 - 1


class Middleware:
    """Synchronous on purpose: Django then runs the whole chain in one visit to one thread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class ApiErrors(Middleware):
    """Gives the API's shape to errors that arise before or outside its views."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_json = response.get("Content-Type", "").startswith("application/json")
        if _is_api(request) and response.status_code >= 400 and not is_json:
            errors.reshape(response)
        return response


class SignedInUser(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User):
            try:
                signing_in.receive(request, request.user)
            except Refused:
                request.user = AnonymousUser()
        response = self.get_response(request)
        signing_in.remember_device(request, response)
        return response


class Refusals(Middleware):
    """Turns away what no database can hold, and shows a refusal that a page did not catch."""

    # In the META of a request that was refused, since its response may be a plain redirect.
    MARK = "recreo.refused"

    def process_view(
        self, request: HttpRequest, view: Any, _: Any, arguments: dict[str, Any]
    ) -> HttpResponse | None:
        if any(isinstance(value, int) and value > LARGEST_ID for value in arguments.values()):
            raise Http404
        # The API's parsers look at its bodies.
        sent = [request.GET] if _is_api(request) else [request.GET, request.POST]
        if "\0" in request.path or any(map(_has_nul, sent)):
            message = gettext_noop("The text has a character that cannot be stored.")
            return self.process_exception(request, Malformed("bad_text", message))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        request.META[self.MARK] = True
        if _is_api(request):
            return errors.as_plain_response(error)
        came_from = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
        if request.method == "POST" and is_ours and "/" in came_from:
            messages.error(request, explain(error))
            return redirect(came_from)
        values = {"why": explain(error)}
        return render(request, "accounts/refused.html", values, status=error.status)


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _has_nul(sent: QueryDict) -> bool:
    return any("\0" in text for name, values in sent.lists() for text in (name, *values))
