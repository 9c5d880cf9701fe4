"""What a username and a shown name may be."""

import secrets
import unicodedata

from django.utils.text import slugify

from accounts.models import User

# They would turn round the text that follows the name.
_BIDI_CONTROLS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def on_one_line(name: str) -> str:
    """The name as typed, without line breaks and control characters."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in name
        if ord(letter) not in _BIDI_CONTROLS
    )
    return " ".join("".join(kept).split())


def free_username(name: str) -> str:
    """One that nobody has, such as `ana.garcia` for "Ana García López"."""
    stem = ".".join(slugify(name).split("-")[:2])[:40] or "student"
    username = stem
    while User.objects.named(username).exists():
        username = f"{stem}{secrets.randbelow(9000) + 1000}"
    return username
