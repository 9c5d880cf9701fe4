"""What a teacher does to a key once the answers are in. Stored answers keep their meaning."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from classroom.bank.content import numbers
from classroom.bank.content.answers import UNMATCHED, Answer, Reply, in_words, read
from classroom.bank.content.checking import checked
from classroom.bank.content.scoring import judged, solution
from classroom.bank.content.values import Choice, Content, Kind, Pair
from documents.answers import Verdict, judge
from documents.text import one_line
from refusals import Malformed, gettext_noop

# The rest come up as these are settled.
MOST_GROUPS = 30


class CloseAnswer(NamedTuple):
    text: str  # the commonest spelling
    times: int


def close_answers(content: Content, answers: Iterable[Answer]) -> list[CloseAnswer]:
    """The commonest first. Settling one settles all that are counted with it."""
    if content.kind is not Kind.TEXT:
        return []
    groups: Counter[str] = Counter()
    typed = Counter(answer.text for answer in answers)
    for text in sorted(typed, key=lambda text: (-typed[text], text)):
        if judged(content, text).verdict is Verdict.CLOSE:
            alike = (each for each in groups if judge(text, [each]).verdict is Verdict.RIGHT)
            group = next(alike, text)
            if group in groups or len(groups) < MOST_GROUPS:
                groups[group] += typed[text]
    return [CloseAnswer(*group) for group in groups.most_common()]


def settled(content: Content, text: str, *, right: bool) -> Content:
    """With that typed answer accepted, or known to be wrong. Either takes the other back."""
    text = one_line(text)
    if content.kind is not Kind.TEXT or text == content.accepted[0]:
        return content
    accepted = tuple(each for each in content.accepted if each != text)
    wrong = tuple(each for each in content.wrong if each != text)
    if right:
        return checked(replace(content, accepted=(*accepted, text), wrong=wrong))
    return checked(replace(content, accepted=accepted, wrong=(*wrong, text)))


def rekeyed(content: Content, reply: Reply, seed: str) -> Content:
    """With the teacher's own reply as its key. For a `choice`, they may pick several."""
    if not content.kind.is_scored:
        raise Malformed("no_key", gettext_noop("This question has no right answer."))
    as_asked = replace(content, kind=Kind.SEVERAL) if content.kind is Kind.CHOICE else content
    return checked(_with_key(content, read(as_asked, reply, seed)))


def key_in_words(content: Content) -> str:
    """As plain text, for a list or a spreadsheet. Empty for a kind that is not scored."""
    key = in_words(content, solution(content))
    return f"{key} ± {numbers.written(content.tolerance)}" if content.tolerance else key


def _with_key(content: Content, key: Answer) -> Content:
    options = content.options
    match content.kind:
        case Kind.TEXT:
            # What was accepted beside another key may be wrong beside this one.
            kept = content.accepted if key.text in content.accepted else ()
            return replace(content, accepted=(key.text, *kept))
        case Kind.NUMBER:
            number = min(numbers.readings(key.text), key=abs)
            return replace(content, number=Decimal(number.numerator) / number.denominator)
        case Kind.ORDERING:
            return replace(content, choices=tuple(Choice(options[each]) for each in key.options))
        case Kind.MATCHING:
            matches = ["" if each == UNMATCHED else options[each] for each in key.options]
            pairs = map(Pair, (pair.prompt for pair in content.prompts), matches)
            spare = (Pair("", option) for option in options if option not in matches)
            return replace(content, pairs=(*pairs, *spare))
        case _:
            choices = (replace(c, right=n in key.options) for n, c in enumerate(content.choices))
            return replace(content, choices=tuple(choices))
