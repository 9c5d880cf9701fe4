"""How a word is looked up: in lower case and without accents, but ñ is a letter of its own."""

from documents.text import fold, visible

# No dictionary has a longer word, and the work on one grows faster than its length.
LONGEST_KEY = 48


def lookup_key(word: str) -> str:
    return "ñ".join(map(fold, visible(word).lower().split("ñ")))[:LONGEST_KEY]
