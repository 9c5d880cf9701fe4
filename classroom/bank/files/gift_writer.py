"""Writes GIFT. It has no place for files, so a picture goes inside its tag."""

import base64
import re
from collections.abc import Iterable

from classroom.bank.content import Content, Kind, markup, numbers
from classroom.bank.files import filing, outgoing
from classroom.bank.files.drafts import FULL_MARKS
from classroom.bank.files.gift_signs import escaped
from classroom.bank.files.outgoing import Outgoing


def written(questions: Iterable[Outgoing]) -> bytes:
    blocks = []
    for category, filed in outgoing.by_category(questions):
        blocks += [f"$CATEGORY: {category}", *map(_question, filed)]
    return "\n\n".join([*blocks, ""]).encode()


def _question(question: Outgoing) -> str:
    content = question.content
    picture = f"data:image/webp;base64,{base64.b64encode(question.picture).decode()}"
    name, text = escaped(outgoing.name_of(content)), _html(outgoing.text_of(content, picture))
    opening, answers = _answers(content)
    if content.explanation:
        answers.append(f"####{_html(markup.portable(content.explanation))}")
    tags = [f"// [tag:{tag}]" for tag in filing.tags_of(content)]
    lines = [*tags, f"::{name}::[html]{text}{{{opening}", *(f"\t{line}" for line in answers), "}"]
    return "\n".join(lines)


def _answers(content: Content) -> tuple[str, list[str]]:
    """What follows the opening brace on its line, and the lines below."""
    if (truth := outgoing.truth_of(content)) is not None:
        return str(truth).upper(), []
    match content.kind:
        case Kind.TEXT:
            typed = outgoing.weighted_typed(content)
            return "", [f"=%{share}%{escaped(text)}" for text, share in typed]
        case Kind.NUMBER:
            figures = (content.number, content.tolerance)
            return "#", [
                "=" + ":".join(numbers.written(each) for each in figures if each is not None)
            ]
        case Kind.MATCHING:
            pairs = outgoing.pairs_of(content)
            return "", [f"={_html(prompt)} -> {_html(match)}" for prompt, match in pairs]
        case Kind.ORDERING:
            items = [_html(markup.portable(choice.text)) for choice in content.choices]
            return f">{len(items)} ALL VERTICAL ABSOLUTE_POSITION SHOW none", items
        case Kind.OPEN:
            return "", []
        case _:
            return "", _choices(content)


def _choices(content: Content) -> list[str]:
    weighted = outgoing.weighted_choices(content)
    marks = ["~" if share == "0" else f"~%{share}%" for _text, share in weighted]
    if content.kind is not Kind.SEVERAL:
        # An `=` says that only one is picked, and some `~` must be left to say that it is a choice.
        marks[marks.index(f"~%{FULL_MARKS}%")] = "="
    return [mark + _html(text) for mark, (text, _share) in zip(marks, weighted, strict=True)]


def _html(html: str) -> str:
    """At its start, these signs would begin a weight, a format or a comment."""
    return escaped(re.sub(r"\A[%\[/]", lambda sign: f"&#{ord(sign[0])};", html))
