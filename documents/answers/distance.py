"""How far a typed answer is from a key, found by lining up their tokens."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from documents.answers import numbers, words
from documents.answers.tokens import Kind, Token, is_formula, tokens

MOST_SPARE_WORDS = 1
MOST_DOUBTS = 1
MOST_EDITS = 2
# `U.S.A.` is one word written as three.
MOST_JOINED = 5


class Gap(NamedTuple):
    """Ordered, the smallest first."""

    spare_words: int = 0
    # Small differences that may well change the meaning: a unit's case, a letter of an acronym.
    doubts: int = 0
    edits: int = 0
    # The typed words in which those edits are.
    slips: tuple[str, ...] = ()

    def plus(self, other: "Gap") -> "Gap | None":
        """None when that is too far to be close."""
        total = Gap(
            self.spare_words + other.spare_words,
            self.doubts + other.doubts,
            self.edits + other.edits,
            self.slips + other.slips,
        )
        too_far = (
            total.spare_words > MOST_SPARE_WORDS
            or total.doubts > MOST_DOUBTS
            or total.edits > MOST_EDITS
        )
        return None if too_far else total


SAME = Gap()
DOUBT = Gap(doubts=1)


class Step(NamedTuple):
    given: int
    wanted: int
    gap: Gap | None


def gap_between(typed: str, key: str) -> Gap | None:
    """None if they are not even close."""
    if not tokens(typed) or not tokens(key):
        return SAME if typed and typed == key else None
    spellings = {(typed, key)} | {
        (numbers.in_digits(typed, language), numbers.in_digits(key, language))
        for language in numbers.LANGUAGES
    }
    gaps = (_lined_up(tokens(one), tokens(other), is_formula(key)) for one, other in spellings)
    return min((gap for gap in gaps if gap is not None), default=None)


def _lined_up(given: Sequence[Token], wanted: Sequence[Token], formula: bool) -> Gap | None:
    """The shortest way through both lists that pairs at least one of the key's own words."""
    paths, seen = [(SAME, 0, 0, False)], set()
    while paths:
        gap, i, j, has_paired = heapq.heappop(paths)
        if has_paired and (i, j) == (len(given), len(wanted)):
            return gap
        if (i, j, has_paired) in seen:
            continue
        seen.add((i, j, has_paired))
        for step in _steps(given[i:], wanted[j:], formula):
            if step.gap is not None and (total := gap.plus(step.gap)) is not None:
                pairs = bool(step.given and step.wanted) and not wanted[j].is_optional
                pairs = pairs or step.wanted > 1
                heapq.heappush(paths, (total, i + step.given, j + step.wanted, has_paired or pairs))
    return None


def _steps(given: Sequence[Token], wanted: Sequence[Token], formula: bool) -> Iterator[Step]:
    if given:
        yield Step(1, 0, _left_out(given[0], formula))
    if wanted:
        yield Step(0, 1, _left_out(wanted[0], formula))
    if not given or not wanted:
        return
    yield Step(1, 1, _paired(given[0], wanted[0]))
    for count in range(2, MOST_JOINED + 1):
        if len(given) >= count:
            yield Step(count, 1, _joined(given[:count], wanted[0]))
        if len(wanted) >= count:
            yield Step(1, count, _joined(wanted[:count], given[0]))


def _left_out(token: Token, formula: bool) -> Gap | None:
    if token.is_optional:
        return SAME
    if token.kind is Kind.SIGN:
        return DOUBT if token.plain in "/&%°" and not formula else None
    return None if formula and len(token.plain) < 3 else Gap(spare_words=1)


def _joined(parts: Sequence[Token], whole: Token) -> Gap | None:
    if any(token.kind is not Kind.WORD or token.is_unit for token in (*parts, whole)):
        return None
    joined = "".join(part.plain for part in parts)
    if _same_word(joined, whole.plain) and not (whole.is_acronym and joined != whole.plain):
        return SAME
    is_slip = all(len(part.plain) > 2 for part in parts) and OSA.distance(joined, whole.plain) == 1
    return DOUBT if is_slip else None


def _paired(given: Token, wanted: Token) -> Gap | None:
    if given.values & wanted.values and _spelt_differently(given, wanted):
        return SAME
    if "&" in (given.plain, wanted.plain) and {given.plain, wanted.plain} & words.AND:
        return SAME
    if given.kind is not Kind.WORD or wanted.kind is not Kind.WORD:
        return SAME if given.plain == wanted.plain else None
    if wanted.is_unit or all(words.UNIT.fullmatch(t.written) for t in (given, wanted)):
        return _paired_units(given, wanted)
    if given.plain == wanted.plain:
        return SAME
    if all(t.is_optional or t.plain in words.HEAVY_LINKS for t in (given, wanted)):
        return SAME if given.is_optional or wanted.is_optional else None
    if wanted.is_acronym:
        # `LANs` is a plural, and `https` is not.
        if given.written == f"{wanted.written}s" or f"{given.plain.upper()}s" == wanted.written:
            return SAME
        is_near = _same_word(given.plain, wanted.plain) or _slip(given.plain, wanted.plain)
        return DOUBT if is_near else None
    if _same_word(given.plain, wanted.plain):
        return SAME
    return _slip(given.plain, wanted.plain)


def _spelt_differently(given: Token, wanted: Token) -> bool:
    """Two words that share a value are one number only if one is a numeral: `II` and `segundo`."""
    return any(t.kind is Kind.NUMBER or numbers.is_roman(t.plain) for t in (given, wanted))


def _paired_units(given: Token, wanted: Token) -> Gap | None:
    if given.plain != wanted.plain:
        return SAME if len(wanted.plain) > 2 and given.written == f"{wanted.written}s" else None
    # A litre is `l` or `L`, and a lone letter with no number is only a letter.
    is_same = given.written.replace("L", "l") == wanted.written.replace("L", "l")
    return SAME if is_same or (len(wanted.plain) == 1 and not wanted.is_unit) else DOUBT


def _same_word(one: str, other: str) -> bool:
    return one == other or one in words.singulars(other) or other in words.singulars(one)


def _slip(given: str, wanted: str) -> Gap | None:
    edits = min(
        OSA.distance(given, wanted),
        *(OSA.distance(singular, wanted) for singular in words.singulars(given) or [given]),
    )
    is_swap = sorted(given) == sorted(wanted)
    allowed = 2 if len(wanted) >= 8 else 1 if len(wanted) >= (3 if is_swap else 4) else 0
    if edits > allowed or words.are_opposites(given, wanted):
        return None
    if numbers.is_number_word(given) and numbers.is_number_word(wanted):
        return None
    # The shorter the word, the likelier it is that another was meant.
    is_clear = len(wanted) >= (5 if edits == 1 else 11)
    return Gap(edits=edits, slips=(given,)) if is_clear else DOUBT
