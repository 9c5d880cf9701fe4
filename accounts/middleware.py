from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import signing_in
from accounts.refusals import Refused
from accounts.wording import explain


class Middleware:
    """Synchronous on purpose: Django then runs the whole chain in one visit to one thread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class SignedInUser(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated and request.user.language:
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language
        response = self.get_response(request)
        signing_in.remember_device(request, response)
        return response


class Refusals(Middleware):
    """Shows a refusal that a page did not catch: after a POST, on the page that it came from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        came_from = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
        if request.method == "POST" and is_ours:
            messages.error(request, explain(error))
            return redirect(came_from)
        values = {"why": explain(error)}
        return render(request, "accounts/refused.html", values, status=error.status)
