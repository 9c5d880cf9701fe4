"""What a screen is sent: the question without its key, and later the key."""

from classroom.bank.content import markup, numbers
from classroom.bank.content.answers import as_reply
from classroom.bank.content.scoring import solution
from classroom.bank.content.shuffling import layout
from classroom.bank.content.values import Content, Figure, Kind, Scale, Value


class Wording(Value, frozen=True):
    text: str  # plain
    html: str = ""  # sanitised, and left out where the plain text says it all


class Shown(Value, frozen=True):
    kind: Kind
    text: str
    html: str = ""
    picture: Figure | None = None
    # Also an ordering's items, a matching's matches and a scale's points.
    choices: tuple[Wording, ...] = ()
    prompts: tuple[Wording, ...] = ()
    scale: Scale | None = None
    wall: bool = False


class Key(Value, frozen=True):
    """`text` and `picks` are those of a right Reply. A `choice` may have several right picks."""

    text: str = ""
    picks: tuple[int, ...] = ()
    partly: tuple[int, ...] = ()  # the choices that earn a share
    tolerance: str = ""
    explanation: Wording | None = None


def shown(content: Content, seed: str) -> Shown:
    """Keep the seed from students: whoever has it can undo the shuffle."""
    order, options, prompts = layout(content, seed), content.options, content.prompts
    question = _worded(content.text)
    return Shown(
        content.kind,
        question.text,
        question.html,
        content.picture,
        tuple(_worded(options[number]) for number in order.options),
        tuple(_worded(prompts[number].prompt) for number in order.prompts),
        content.scale,
        content.wall,
    )


def revealed(content: Content, seed: str) -> Key:
    right = as_reply(content, solution(content), seed)
    partly = {number for number, choice in enumerate(content.choices) if choice.share}
    return Key(
        right.text,
        right.picks,
        tuple(place for place, n in enumerate(layout(content, seed).options) if n in partly),
        numbers.written(content.tolerance) if content.tolerance else "",
        _worded(content.explanation) if content.explanation else None,
    )


def _worded(source: str) -> Wording:
    html = markup.html(source)
    return Wording(markup.plain(source), html if "<" in html else "")
