"""Whether a typed answer is the right one, as a fair reader would judge. Free of Django."""

import re

from rapidfuzz.distance import OSA

from documents.text import fold, listing, visible

_ARTICLES = listing("""el la los las lo un una unos unas le les une des du the a an""")
_ROMAN = re.compile(r"(?=[ivx])x{0,3}(ix|iv|v?i{0,3})")
_NUMBER_WORDS = {
    word: str(value)
    for language in (
        "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
        "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze",
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen",
    )
    for value, word in enumerate(language.split())
}
# A slip of one letter turns each of these into another number.
_LARGE_NUMBERS = re.compile(
    r"(se[st]enta|[a-z]+cient[oa]s|six(ty|teen)|seize|[a-z]*ill(on|ion|iard)(es|s)?|sexto|sixth)"
)
_OPPOSITES = [
    *(("", prefix) for prefix in ("a", "an", "in", "im", "ir", "il", "i", "un", "de", "des", "no")),
    *(("micro", "macro"), ("hiper", "hipo"), ("hyper", "hypo"), ("inter", "intra")),
    *(("in", "ex"), ("im", "ex"), ("endo", "exo"), ("en", "de"), ("in", "de"), ("max", "min")),
]
_TOKEN = re.compile(r"(?<![\w)])-?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*|[^\W\d_]+|[+#<>=%*^√≤≥≠]")
_MAX_LENGTH = 2000


def matches(typed: str, right: str) -> bool:
    """Ignores case, accents, articles, punctuation and a small typo; never a different number."""
    if len(typed) > _MAX_LENGTH + len(right):
        return False
    given, wanted = _tokens(typed), _tokens(right)
    if not given or not wanted:
        return bool(typed.strip()) and typed.split() == right.split()
    if not _same_numbers(given, wanted):
        return False
    given, wanted = ([t if t.isalpha() else "#" for t in tokens] for tokens in (given, wanted))
    if "".join(given) == "".join(wanted):
        return True
    if OSA.distance("".join(given), "".join(wanted), score_cutoff=2) > 2:
        return False
    if len(given) != len(wanted):
        return False
    return all(_is_typo(*pair) for pair in zip(given, wanted, strict=True))


def _tokens(text: str) -> list[str]:
    text = fold(visible(text)).replace("−", "-")
    text = re.sub(r"\bl['’](?=\w)", "", text)
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)
    tokens = _TOKEN.findall(text)
    # An article stands before something: the A of "vitamin A" is not one.
    kept = [token for token in tokens[:-1] if token not in _ARTICLES] + tokens[-1:]
    return [_NUMBER_WORDS.get(token, token) for token in kept]


def _same_numbers(given: list[str], wanted: list[str]) -> bool:
    """Signs count as numbers do: `C` is not `C++`."""
    mine, theirs = ([_values(t) for t in tokens if not t.isalpha()] for tokens in (given, wanted))
    return len(mine) == len(theirs) and all(a & b for a, b in zip(mine, theirs, strict=True))


def _values(token: str) -> set[str]:
    """What a number can mean: `3,50` is 3.5, and `1.500` is 1500 but never `1,5`."""
    decimal = token.replace(",", ".")
    if not re.fullmatch(r"-?[1-9]\d{0,2}(\.\d{3})+", decimal):
        return {decimal.rstrip("0").rstrip(".") if decimal.count(".") == 1 else decimal}
    return {decimal.replace(".", ""), decimal}


def _is_typo(given: str, wanted: str) -> bool:
    if given == wanted:
        return True
    if _ROMAN.fullmatch(wanted) or all(map(_LARGE_NUMBERS.fullmatch, (given, wanted))):
        return False
    for one, other in _OPPOSITES:
        for first, second in ((given, wanted), (wanted, given)):
            if first.startswith(one) and other + first.removeprefix(one) == second:
                return False
    allowed = 0 if len(wanted) < 5 else 1 if len(wanted) < 11 else 2
    return OSA.distance(given, wanted) <= allowed
