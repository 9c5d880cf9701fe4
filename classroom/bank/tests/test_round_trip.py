"""What is exported imports again as the same questions."""

from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from classroom.bank.content import Choice, Content, Kind, Pair, Scale, checked, markup
from classroom.bank.files import gift_writer, moodle_writer
from classroom.bank.files.outgoing import Outgoing
from classroom.bank.tests.examples import EIGHT, choices
from classroom.bank.tests.reading import read
from documents.errors import FileError

WRITERS = pytest.mark.parametrize("writer", [gift_writer, moodle_writer], ids=["gift", "xml"])
SIGNS = [
    *"\\~=#{}:%*_$<>&[]/|`\"'",
    "->",
    "::",
    "//",
    "####",
    "%50%",
    "[html]",
    "]]>",
    "\\n",
    "\\(",
]
WORDS = ["a", "T", "né", "1", "<b>", "</b>", "&amp;", "C#", "漢"]
MARKED = ["**bold**", "*so*", "`a<b {x}`", r"$\frac{1}{2} \neq x$", "[it](https://example.org/)"]
BLOCKS = ["", "", "\n\n```python\nif a:\n\n    b = {1: 2}  # c\n```", "\n\n- a\n- b", "\nmore"]

words = st.lists(st.sampled_from([*SIGNS, *WORDS, " "]), min_size=1, max_size=6).map(
    lambda pieces: " ".join("".join(pieces).split()) or "a"
)
plains = words.map(markup.escaped)
lines = plains | st.sampled_from(MARKED) | st.sampled_from(MARKED).map("so {} is".format)
texts = st.builds(str.__add__, st.sampled_from(MARKED), st.sampled_from(BLOCKS)) | lines
numbers = st.decimals(-(10**15), 10**15, places=4)


@st.composite
def questions(draw):
    kind = draw(st.sampled_from(Kind))
    listed = draw(st.lists(lines, min_size=2, max_size=4, unique_by=markup.plain))
    shares = st.sampled_from([None, Decimal("0.25")])
    typed = draw(st.lists(words, min_size=2, max_size=4, unique=True))
    matches = draw(st.lists(plains, min_size=5, max_size=5, unique=True))
    content = Content(
        kind,
        draw(texts),
        explanation=draw(st.just("") | texts),
        choices=tuple(
            Choice(text, place == 1 or draw(st.booleans()), draw(shares))
            for place, text in enumerate(listed)
        ),
        pairs=tuple(map(Pair, [*listed, ""], matches)),
        shuffle=draw(st.booleans()),
        accepted=tuple(typed[:2]),
        wrong=tuple(typed[2:]),
        number=draw(numbers),
        tolerance=abs(draw(numbers)),
        scale=draw(st.none() | st.builds(Scale, st.just(0), st.integers(1, 10), words, words)),
        wall=draw(st.booleans()),
    )
    return Outgoing(checked(content), draw(st.sampled_from(["1", "I/O", "A / B", "C#: {x}"])))


def as_drawn(content):
    """Two spellings of Markdown that draw alike are the same."""
    return replace(
        content,
        text=markup.html(content.text),
        explanation=markup.html(content.explanation),
        choices=tuple(replace(each, text=markup.html(each.text)) for each in content.choices),
        pairs=tuple(
            Pair(markup.html(each.prompt), markup.html(each.match)) for each in content.pairs
        ),
    )


@pytest.mark.slow
@WRITERS
@settings(max_examples=150, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.lists(questions(), min_size=1, max_size=3))
def test_any_bank_comes_back(writer, bank):
    found = read(writer.written(bank))

    assert found.remarks == []
    assert [(as_drawn(entry.content), entry.topic) for entry in found.entries] == [
        (as_drawn(question.content), question.topic) for question in bank
    ]


@WRITERS
def test_the_eight_kinds_come_back_as_they_were_written(writer):
    bank = [*EIGHT.values(), Content(Kind.CHOICE, "So?", choices=choices("True", "*False"))]

    found = read(writer.written(Outgoing(content, "1") for content in bank))

    assert [entry.content for entry in found.entries] == bank


def test_gift_is_written_as_moodle_reads_it():
    written = gift_writer.written(Outgoing(EIGHT[kind], "I/O") for kind in ("several", "number"))

    assert written.decode().split("\n\n") == [
        "$CATEGORY: $course$/top/I//O",
        "::Which are prime?::[html]Which are prime?{\n\t~%50%2\n\t~%50%3\n"
        "\t~%-33.33333%4\n\t~%-33.33333%6\n\t~%-33.33333%8\n}",
        r"::What is $\\pi$?::[html]What is \\(\\pi\\)?{#" "\n\t=3.14:0.01\n}",
        "",
    ]


@pytest.mark.slow
@WRITERS
@settings(max_examples=100, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.integers(0, 1000), st.integers(0, 30), st.lists(st.sampled_from([*SIGNS, "\n", ".."])))
def test_a_damaged_file_gives_fit_questions_or_a_message(writer, at, length, junk):
    whole = writer.written(Outgoing(content, "1") for content in EIGHT.values()).decode()
    start = at * len(whole) // 1000

    with suppress(FileError):
        found = read(whole[:start] + "".join(junk) + whole[start + length :])
        assert all(checked(entry.content) == entry.content for entry in found.entries)
