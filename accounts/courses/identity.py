"""When two ways of writing an ID, an e-mail address or a name mean the same."""

import re
import unicodedata

_SPANISH_ID = re.compile(r"([XYZ]?)([0-9]{1,8})[A-Z]?")


def id_key(national_id: str) -> str:
    """The same for `1.234.567-l`, `01234567L` and `1234567`. Empty for a masked ID."""
    if "*" in national_id:
        return ""
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", national_id).upper()))
    spanish = _SPANISH_ID.fullmatch(bare)
    return f"{spanish[1]}{int(spanish[2])}" if spanish else bare[:254]


def email_key(email: str) -> str:
    return email.strip().lower()[:254]


def name_key(name: str) -> str:
    """The same for `García, Ana` and `ANA GARCIA`."""
    return " ".join(sorted(re.findall(r"\w+", plain(name))))


def plain(text: str) -> str:
    """Without case or accents, for sorting and searching."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
