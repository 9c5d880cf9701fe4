"""An answer as it travels, and as it is kept."""

from classroom.bank.content import limits, numbers
from classroom.bank.content.markup import plain
from classroom.bank.content.shuffling import layout
from classroom.bank.content.values import Content, Kind, Value
from documents.text import one_line
from refusals import Malformed, gettext_noop

UNMATCHED = -1


class Reply(Value, frozen=True):
    """What a student sends: `text` if it is typed, and otherwise places in the list of choices.

    `picks` has the one picked, those ticked, all of them in order, or a match for each prompt.
    """

    text: str = ""
    picks: tuple[int, ...] = ()


class Answer(Value, frozen=True):
    """As a Reply, but it numbers `Content.options` and so is the same whatever the shuffle."""

    text: str = ""
    options: tuple[int, ...] = ()


def read(content: Content, reply: Reply, seed: str) -> Answer:
    """Raises Malformed for one that is empty, or that does not fit the question."""
    if content.kind.is_typed:
        return Answer(text=_typed(content.kind, reply.text))
    order, picks = layout(content, seed), reply.picks
    if set(picks) <= {UNMATCHED}:
        raise _bad(gettext_noop("Choose an answer first."))
    if not _fits(content.kind, picks, len(order.options), len(order.prompts)):
        raise _bad(gettext_noop("That answer does not fit the question. Reload the page."))
    options = [pick if pick == UNMATCHED else order.options[pick] for pick in picks]
    if content.kind is Kind.MATCHING:
        options = [option for _, option in sorted(zip(order.prompts, options, strict=True))]
    return Answer(options=tuple(sorted(options) if content.kind is Kind.SEVERAL else options))


def as_reply(content: Content, answer: Answer, seed: str) -> Reply:
    """What gives that answer, on a screen that was shown the question with this seed."""
    order = layout(content, seed)
    picks = [each if each == UNMATCHED else order.options.index(each) for each in answer.options]
    if content.kind is Kind.MATCHING:
        picks = [picks[prompt] for prompt in order.prompts]
    return Reply(answer.text, tuple(picks))


def any_reply(content: Content) -> Reply:
    """A valid example, which tells nothing of the key."""
    if content.kind.is_typed:
        return Reply(text="0")
    if content.kind is Kind.ORDERING:
        return Reply(picks=tuple(range(len(content.choices))))
    return Reply(picks=(0,) * (len(content.prompts) or 1))


def in_words(content: Content, answer: Answer) -> str:
    """As plain text, for a list or a spreadsheet."""
    options = content.options
    texts = ["" if each == UNMATCHED else plain(options[each]) for each in answer.options]
    if content.kind is Kind.MATCHING:
        pairs = zip(content.prompts, texts, strict=True)
        texts = [f"{plain(pair.prompt)} → {text}" for pair, text in pairs if text]
    return answer.text or (" → " if content.kind is Kind.ORDERING else "; ").join(texts)


def _typed(kind: Kind, text: str) -> str:
    most = limits.LONGEST_OPEN if kind is Kind.OPEN else limits.LONGEST_TYPED
    if len(text) > most:
        raise _bad(gettext_noop("An answer has at most %(most)s characters."), most=most)
    if not (text := one_line(text)):
        raise _bad(gettext_noop("Type an answer first."))
    if kind is Kind.NUMBER and not numbers.readings(text):
        raise _bad(gettext_noop("Type only a number, such as 12 or 3.5."))
    return text


def _fits(kind: Kind, picks: tuple[int, ...], options: int, prompts: int) -> bool:
    if kind is Kind.MATCHING:
        return len(picks) == prompts and all(UNMATCHED <= pick < options for pick in picks)
    expected = {Kind.SEVERAL: len(picks), Kind.ORDERING: options}.get(kind, 1)
    return len(picks) == len(set(picks)) == expected and all(0 <= pick < options for pick in picks)


def _bad(message: str, /, **details: int) -> Malformed:
    return Malformed("bad_answer", message, **details)
