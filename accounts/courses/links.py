"""QR codes of addresses, and whether phones can reach them."""

from urllib.parse import urlsplit

import segno


def qr_image(url: str) -> str:
    # Trying all eight masks would take most of the time of a sheet of slips.
    return segno.make_qr(url, error="m", mask=2).svg_data_uri(border=3, light="#fff", omitsize=True)


def qr_images(urls: list[str]) -> list[str]:
    return [qr_image(url) for url in urls]


def is_loopback(url: str) -> bool:
    """Whether it works on this computer alone."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
