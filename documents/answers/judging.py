"""The verdict on a typed answer, given the answers that are right and those known to be wrong."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from documents.answers.distance import SAME, Gap, gap_between
from documents.text import fold, one_line

# An answer that is longer than its key by more than this is wrong unread.
MOST_SPARE_LETTERS = 200
# Of a course's thousands of terms, only the likeliest can be what was typed.
RIVALS_COMPARED = 20


class Verdict(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"


class Judgement(NamedTuple):
    verdict: Verdict
    # The mistyped words, folded, if the answer is close by a plain slip of the keys and no more.
    slips: tuple[str, ...] = ()


def judge(typed: str, keys: Sequence[str], *, wrong: Iterable[str] = ()) -> Judgement:
    """`keys` are all the accepted answers. `wrong` are other terms, or the question's choices.

    One letter separates nitrate from nitrite, so a close answer must earn nothing by itself.
    """
    typed, keys = one_line(typed), [one_line(key) for key in keys]
    gaps = _gaps(typed, keys)
    if not gaps:
        return Judgement(Verdict.WRONG)
    others = [other for other in map(one_line, wrong) if other not in keys]
    likeliest = process.extract(
        typed, others, scorer=fuzz.ratio, processor=fold, limit=RIVALS_COMPARED
    )
    rival_gaps = _gaps(typed, [other for other, *_ in likeliest])

    right, rivals = (
        [text for text, gap in each.items() if gap == SAME] for each in (gaps, rival_gaps)
    )
    if right and rivals:
        return Judgement(_by_spelling(typed, right, rivals))
    if right or rivals:
        return Judgement(Verdict.RIGHT if right else Verdict.WRONG)
    gap = min(gaps.values())
    could_be_a_rival = any(
        _is_slip(each) and each.edits <= gap.edits for each in rival_gaps.values()
    )
    return Judgement(Verdict.CLOSE, gap.slips if _is_slip(gap) and not could_be_a_rival else ())


def matches(typed: str, right: str) -> bool:
    """Whether it is right but for, at most, a slip of the keys. To give points, use `judge`."""
    verdict, slips = judge(typed, [right])
    return verdict is Verdict.RIGHT or bool(slips)


def _gaps(typed: str, answers: Iterable[str]) -> dict[str, Gap]:
    fitting = (answer for answer in answers if len(typed) <= len(answer) + MOST_SPARE_LETTERS)
    return {answer: gap for answer in fitting if (gap := gap_between(typed, answer)) is not None}


def _is_slip(gap: Gap) -> bool:
    return not gap.spare_words and not gap.doubts


def _by_spelling(typed: str, right: list[str], rivals: list[str]) -> Verdict:
    """Plurals, accents and case count between answers that differ in nothing else."""

    def nearest(answers: list[str]) -> tuple[int, int, int]:
        return min(
            (
                OSA.distance(typed, answer, processor=fold),
                OSA.distance(typed, answer, processor=str.casefold),
                typed != answer,
            )
            for answer in answers
        )

    if nearest(right) == nearest(rivals):
        return Verdict.CLOSE
    return Verdict.RIGHT if nearest(right) < nearest(rivals) else Verdict.WRONG
