"""When two ways of writing an ID, an e-mail address or a name mean the same."""

from accounts.courses.roster_file import ids
from documents.text import words


def id_key(national_id: str) -> str:
    """Without a DNI's check letter, which the roster may have wrong. Empty for a masked ID."""
    normal = ids.normalise_id(national_id)
    if ids.MASK in normal:
        return ""
    return normal[:-1] if ids.is_spanish(normal) else normal[:254]


def email_key(email: str) -> str:
    return email.strip().lower()[:254]


def name_key(name: str) -> str:
    """The same for `García, Ana` and `ANA GARCIA`."""
    return " ".join(sorted(words(name)))
