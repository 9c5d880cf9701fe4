"""What an answer scores, exactly, from 0 to 1."""

from fractions import Fraction
from functools import lru_cache

from classroom.bank.content import numbers
from classroom.bank.content.answers import Answer
from classroom.bank.content.markup import plain
from classroom.bank.content.values import Choice, Content, Kind
from documents.answers import Judgement, Verdict, judge


def score(content: Content, answer: Answer) -> Fraction | None:
    """None for a kind that is not scored. A close answer scores 0 until it is accepted."""
    match content.kind:
        case Kind.CHOICE:
            choice = content.choices[answer.options[0]]
            return Fraction(choice.right or choice.share or 0)
        case Kind.SEVERAL:
            right = set(solution(content).options)
            ticked, wrong = set(answer.options), len(content.choices) - len(right)
            gained = Fraction(len(ticked & right), len(right))
            return max(gained - Fraction(len(ticked - right), wrong or 1), Fraction(0))
        case Kind.TEXT:
            return Fraction(judged(content, answer.text).verdict is Verdict.RIGHT)
        case Kind.NUMBER:
            key, tolerance = Fraction(content.number or 0), Fraction(content.tolerance or 0)
            return Fraction(any(abs(n - key) <= tolerance for n in numbers.readings(answer.text)))
        case Kind.MATCHING | Kind.ORDERING:
            places = list(zip(answer.options, solution(content).options, strict=True))
            return Fraction(sum(given == right for given, right in places), len(places))
        case _:
            return None


def judged(content: Content, typed: str) -> Judgement:
    """The verdict on what was typed for a `text` question, or for a `choice` asked as one."""
    return _judged(typed, content.accepted, content.wrong, content.choices)


@lru_cache(maxsize=8192)
def _judged(
    typed: str, accepted: tuple[str, ...], wrong: tuple[str, ...], choices: tuple[Choice, ...]
) -> Judgement:
    keys = [*accepted, *(plain(choice.text) for choice in choices if choice.right)]
    others = [*wrong, *(plain(choice.text) for choice in choices if not choice.right)]
    return judge(typed, keys, wrong=others)


def solution(content: Content) -> Answer:
    """The key as an answer. A `choice` question's has every choice that is right."""
    options = content.options
    if content.kind is Kind.MATCHING:
        return Answer(options=tuple(options.index(pair.match) for pair in content.prompts))
    if content.kind is Kind.ORDERING:
        return Answer(options=tuple(options.index(choice.text) for choice in content.choices))
    if content.number is not None:
        return Answer(text=numbers.written(content.number))
    right = tuple(number for number, choice in enumerate(content.choices) if choice.right)
    return Answer(next(iter(content.accepted), ""), right)
