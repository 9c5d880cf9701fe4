"""Addresses for phones, and their QR codes."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


def public(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def qr_image(url: str) -> str:
    # Trying all eight masks would take most of the time of a sheet of slips.
    return segno.make_qr(url, error="m", mask=2).svg_data_uri(border=3, light="#fff", omitsize=True)


def is_loopback(url: str) -> bool:
    """Whether it works on this computer alone."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
