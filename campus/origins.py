"""A host, as far as trust goes, is a scheme, a name and a port."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_PORTS = {"http": 80, "https": 443}
_LOOPBACK = ("localhost", "127.0.0.1")


def origin_of(url: str) -> str:
    """Empty for an address that is not safe to call: plain HTTP is only for this machine."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    is_private = parts.scheme == "https" or (parts.scheme == "http" and host in _LOOPBACK)
    # Parsers disagree on which host an address with a login or a backslash names.
    is_plain = parts.netloc.isascii() and all(c.isalnum() or c in ".-_:" for c in parts.netloc)
    if not (host and is_private and is_plain and url.isprintable()):
        return ""
    usual = port in (None, _PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" if usual else f"{parts.scheme}://{host}:{port}"


def validate_addresses(text: str) -> None:
    for address in text.split():
        if not origin_of(address):
            message = _("“%(address)s” is not an address that begins with https://.")
            raise ValidationError(message, params={"address": address})
