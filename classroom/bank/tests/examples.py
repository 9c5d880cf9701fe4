"""A question of each kind, and a student who answers by what the screen says."""

import io
from decimal import Decimal

from PIL import Image

from classroom.bank.content import Choice, Content, Kind, Pair, Reply, Scale, shown


def choices(*texts):
    """A star marks a right one."""
    return tuple(Choice(text.removeprefix("*"), text.startswith("*")) for text in texts)


_CAPITALS = {"Spain": "Madrid", "France": "Paris", "Italy": "Rome", "": "Oslo"}
EIGHT = {
    question.kind.value: question
    for question in [
        Content(
            Kind.CHOICE,
            "What is the capital of **Peru**?",
            explanation="Pizarro founded it in 1535.",
            choices=(*choices("*Lima", "Quito"), Choice("Cusco", share=Decimal("0.25"))),
        ),
        Content(Kind.SEVERAL, "Which are prime?", choices=choices("*2", "*3", "4", "6", "8")),
        Content(Kind.TEXT, "Name the ion $NO_3^-$", accepted=("nitrato",), wrong=("nitrito",)),
        Content(Kind.NUMBER, r"What is $\pi$?", number=Decimal("3.14"), tolerance=Decimal("0.01")),
        Content(
            Kind.MATCHING,
            "Match the capitals.",
            pairs=tuple(Pair(*pair) for pair in _CAPITALS.items()),
        ),
        Content(
            Kind.ORDERING, "From the Sun out", choices=choices("Mercury", "Venus", "Earth", "Mars")
        ),
        Content(Kind.OPINION, "How was the pace?", scale=Scale(1, 5, "Slow", "Fast")),
        Content(Kind.OPEN, "One word for today"),
    ]
}


def replying(content, seed, *said):
    """A matching's matches are given in the order of its pairs, with None for one left out."""
    if content.kind.is_typed:
        return Reply(text=said[0])
    screen = shown(content, seed)
    if content.kind is Kind.MATCHING:
        matches = dict(zip((pair.prompt for pair in content.prompts), said, strict=True))
        said = [matches[prompt.text] for prompt in screen.prompts]
    places = {choice.text: place for place, choice in enumerate(screen.choices)}
    return Reply(picks=tuple(-1 if text is None else places[text] for text in said))


def picture_file(size=(300, 200), kind="PNG", mode="RGB", colour="teal", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()
