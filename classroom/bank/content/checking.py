"""The one check of a question, whether it was typed, imported or sent by a program."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec.structs import replace

from classroom.bank.content import limits
from classroom.bank.content.values import Choice, Content, Figure, Kind, Pair, Scale
from documents.text import one_line, visible
from refusals import Malformed, gettext_noop

QUOTED = 40


def checked(content: Content) -> Content:
    """Tidied, and without what its kind does not use. Raises Malformed, naming the cause."""
    common = Content(
        content.kind,
        _markdown(content.text, limits.LONGEST_TEXT),
        content.picture and _figure(content.picture),
        _markdown(content.explanation, limits.LONGEST_TEXT),
    )
    if not common.text:
        raise _bad(gettext_noop("Write the question."))
    whole = _with_answers(common, content)
    texts = [whole.text, whole.explanation, *whole.options, *(p.prompt for p in whole.pairs)]
    if sum(map(len, texts)) > limits.LONGEST_IN_ALL:
        message = gettext_noop("A question has at most %(most)s characters in all.")
        raise _bad(message, most=limits.LONGEST_IN_ALL)
    return whole


def _with_answers(common: Content, given: Content) -> Content:
    match given.kind:
        case Kind.CHOICE | Kind.SEVERAL:
            choices = _choices(given)
            if not any(choice.right for choice in choices):
                raise _bad(gettext_noop("Mark which choice is right."))
            return replace(common, choices=choices, shuffle=given.shuffle)
        case Kind.TEXT:
            accepted = _typed(given.accepted)
            if not accepted:
                raise _bad(gettext_noop("Write the right answer."))
            wrong = tuple(text for text in _typed(given.wrong) if text not in accepted)
            return replace(common, accepted=accepted, wrong=wrong)
        case Kind.NUMBER:
            if given.number is None:
                raise _bad(gettext_noop("Write the right number."))
            tolerance = _number(given.tolerance or Decimal(0))
            if tolerance < 0:
                raise _bad(gettext_noop("The tolerance cannot be negative."))
            return replace(common, number=_number(given.number), tolerance=tolerance or None)
        case Kind.MATCHING:
            return replace(common, pairs=_pairs(given.pairs), shuffle=given.shuffle)
        case Kind.OPINION if given.scale:
            return replace(common, scale=_scale(given.scale))
        case Kind.OPEN:
            return replace(common, wall=given.wall)
        case _:
            return replace(common, choices=_choices(given))


def _choices(given: Content) -> tuple[Choice, ...]:
    _require_few(given.choices)
    choices = []
    for choice in given.choices:
        right = choice.right and given.kind in (Kind.CHOICE, Kind.SEVERAL)
        share = _share(choice.share) if given.kind is Kind.CHOICE and not right else None
        if text := _markdown(choice.text, limits.LONGEST_CHOICE):
            choices.append(Choice(text, right, share))
        elif right:
            raise _bad(gettext_noop("The right choice is empty."))
    if len(choices) < 2:
        raise _bad(gettext_noop("Write at least two choices."))
    _require_different(choice.text for choice in choices)
    return tuple(choices)


def _share(share: Decimal | None) -> Decimal | None:
    if share is not None and not 0 <= _number(share) < 1:
        raise _bad(gettext_noop("A choice that is partly right earns more than 0 and less than 1."))
    return share or None


def _pairs(given: Sequence[Pair]) -> tuple[Pair, ...]:
    _require_few(given)
    pairs = []
    for pair in given:
        prompt = _markdown(pair.prompt, limits.LONGEST_CHOICE)
        if match := _markdown(pair.match, limits.LONGEST_CHOICE):
            pairs.append(Pair(prompt, match))
        elif prompt:
            raise _bad(gettext_noop("“%(text)s” has no match."), text=_quoted(prompt))
    prompts = [pair.prompt for pair in pairs if pair.prompt]
    if len(prompts) < 2 or len({pair.match for pair in pairs}) < 2:
        raise _bad(gettext_noop("Write at least two different pairs."))
    _require_different(prompts)
    return tuple(pairs)


def _typed(given: Sequence[str]) -> tuple[str, ...]:
    if len(given) > limits.MOST_TYPED:
        message = gettext_noop("A question lists at most %(most)s typed answers.")
        raise _bad(message, most=limits.MOST_TYPED)
    return tuple(dict.fromkeys(filter(None, (_line(each, limits.LONGEST_TYPED) for each in given))))


def _number(number: Decimal) -> Decimal:
    if (
        not number.is_finite()
        or len(number.as_tuple().digits) > limits.MOST_DIGITS
        or abs(number.adjusted()) > limits.LARGEST_EXPONENT
    ):
        message = gettext_noop("A number has at most %(most)s digits, and an exponent of two.")
        raise _bad(message, most=limits.MOST_DIGITS)
    return number


def _scale(scale: Scale) -> Scale:
    if not 0 < scale.high - scale.low < limits.MOST_POINTS or abs(scale.low) > limits.MOST_POINTS:
        message = gettext_noop("A scale starts near 0, and has from 2 to %(most)s points.")
        raise _bad(message, most=limits.MOST_POINTS)
    labels = (_line(label, limits.LONGEST_LABEL) for label in (scale.low_label, scale.high_label))
    return Scale(scale.low, scale.high, *labels)


def _figure(figure: Figure) -> Figure:
    if not re.fullmatch(r"[0-9a-f]{32}", figure.key):
        raise no_such_picture()
    return replace(figure, description=_line(figure.description, limits.LONGEST_CHOICE))


def no_such_picture() -> Malformed:
    return _bad(gettext_noop("That picture is not in this course. Add it again."))


def _require_few(things: Sequence[object]) -> None:
    if len(things) > limits.MOST_CHOICES:
        message = gettext_noop("A question has at most %(most)s choices or pairs.")
        raise _bad(message, most=limits.MOST_CHOICES)


def _require_different(texts: Iterable[str]) -> None:
    seen = set()
    for text in texts:
        if text in seen:
            raise _bad(gettext_noop("“%(text)s” is there twice."), text=_quoted(text))
        seen.add(text)


def _markdown(text: str, most: int) -> str:
    """Spaces within it stay, since code needs them."""
    text = "\n".join(visible(_within(text, most)).splitlines()).rstrip().lstrip("\n")
    return text if "\n" in text else text.lstrip()


def _line(text: str, most: int) -> str:
    return one_line(_within(text, most))


def _within(text: str, most: int) -> str:
    if len(text) > most:
        message = gettext_noop("“%(text)s” is longer than %(limit)s characters.")
        raise _bad(message, text=_quoted(text), limit=most)
    return text


def _quoted(text: str) -> str:
    return one_line(text[:QUOTED]) + "…" * (len(text) > QUOTED)


def _bad(message: str, /, **details: str | int) -> Malformed:
    return Malformed("bad_question", message, **details)
