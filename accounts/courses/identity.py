"""When two ways of writing an ID, an e-mail address or a name mean the same."""

from accounts.courses.roster_file import ids
from documents.text import words


def id_key(national_id: str) -> str:
    """Without a DNI's check letter, which the roster may have wrong.

    Empty for one that identifies nobody: it is masked, or has no digit, as `pendiente`.
    """
    normal = ids.normalise_id(national_id)
    if ids.MASK in normal or not any(map(str.isdigit, normal)):
        return ""
    return normal[:-1] if ids.is_spanish(normal) else normal[:254]


def email_key(email: str) -> str:
    return email.strip().lower()[:254]


def name_key(name: str) -> str:
    """The same for `García, Ana` and `ANA GARCIA`."""
    return " ".join(sorted(words(name)))
