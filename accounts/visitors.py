"""Where a request comes from: its address, and the browser that sent it."""

import ipaddress
import secrets

from django.conf import settings
from django.http import HttpRequest

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def address(request: HttpRequest) -> str:
    """A whole hall may share it. An IPv6 address counts as its /64, which one machine can fill."""
    found = _address(request)
    if isinstance(found, ipaddress.IPv6Address):
        return str(ipaddress.ip_network((int(found), 64), strict=False))
    return str(found or "unknown")


def is_loopback(request: HttpRequest) -> bool:
    found = _address(request)
    return found is not None and found.is_loopback


def device(request: HttpRequest) -> str:
    """Tells one browser from its neighbours. A script can always come back as a new one."""
    if "device" not in request.session:
        request.session["device"] = secrets.token_urlsafe(12)
    return request.session["device"]


def public_url(request: HttpRequest, path: str) -> str:
    """The address at which other people reach that path."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def _address(request: HttpRequest) -> Address | None:
    text = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_TLS_PROXY:
        # Only the last entry is the proxy's own word.
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2]
    try:
        found = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(found, "ipv4_mapped", None) or found
