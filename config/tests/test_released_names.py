"""A program written against a release still finds its names, and can call them as it did."""

from pathlib import Path

import pytest

from testing.public_names import fault_in

KEPT = sorted((Path(__file__).parent / "released").glob("*.names.txt"))


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)
def test_every_released_name_still_works(kept):
    lines = kept.read_text().splitlines()

    assert len(lines) > 100
    assert [fault for line in lines if (fault := fault_in(line))] == []


@pytest.mark.parametrize(
    "line",
    [
        "quiz.gone:",
        "quiz.services:gone",
        "quiz.services:start_quiz(*, course)",
        "quiz.services:start_quiz(*, course, teacher, gone=)",
        "quiz.services:next_title(renamed)",
    ],
)
def test_a_break_is_noticed(line):
    assert fault_in(line)
