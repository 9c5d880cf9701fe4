"""Older Safari does not take 'self' to cover a page's own socket, so the policy names it."""

from contextlib import suppress
from dataclasses import replace

from csp.constants import SELF
from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class WithOwnSocket(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        with suppress(DisallowedHost):
            host = request.get_host()
            # A policy has no way to name an IPv6 address.
            if not (report_only or host.startswith("[")):
                socket = f"{'wss' if request.is_secure() else 'ws'}://{host}"
                return replace(
                    parts, update={"connect-src": [SELF, socket], **(parts.update or {})}
                )
        return parts
