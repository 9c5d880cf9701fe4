"""Many descriptions name their own term, which would give a question's answer away."""

import re
import unicodedata

GAP = "_____"


def blank_out(description: str, *names: str) -> str:
    """Hides each of the names, in any case, with or without accents, and in the plural."""
    description = unicodedata.normalize("NFC", description)
    for name in sorted(names, key=len, reverse=True):
        # A short acronym is often a common word too: "AS" and "as", "LA" and "la".
        spelt = str if name.isupper() and len(name) <= 3 else _plain
        if words := re.findall(r"\w+", spelt(unicodedata.normalize("NFC", name))):
            pattern = r"\W{1,3}".join(f"{re.escape(word)}(?:e?s|x)?" for word in words)
            for found in reversed([*re.finditer(rf"\b{pattern}\b", spelt(description))]):
                description = description[: found.start()] + GAP + description[found.end() :]
    return description


def _plain(text: str) -> str:
    """Letter for letter, so that positions stay as they are."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)
