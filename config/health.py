"""Lets a container's or a load balancer's probe in under whatever host name it uses."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from config.views import health

Respond = Callable[[HttpRequest], HttpResponseBase]


def for_any_host(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_probe = request.path_info == "/healthz" and request.method in ("GET", "HEAD")
        return health(request) if is_probe else respond(request)

    return middleware
