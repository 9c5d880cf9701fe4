"""What a shown name may be."""

import unicodedata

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
