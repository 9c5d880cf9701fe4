"""A program written against a release still finds its names, and can call them as it did."""

import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.conf import settings

from old_names.table import MODULES, NAMES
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


@pytest.mark.parametrize(("old", "today"), MODULES.items())
def test_an_old_name_is_the_same_module_as_the_new_one(old, today):
    assert resolve_name(f"{old}:") is resolve_name(f"{today}:")


def test_a_program_may_begin_with_an_old_name():
    """Nothing else has been imported that would bring in the table."""
    for package in sorted({old.partition(".")[0] for old in [*MODULES, *NAMES]}):
        program = f"import sys, {package}; sys.exit('old_names' not in sys.modules)"
        ran = subprocess.run([sys.executable, "-c", program], cwd=settings.CODE_DIR)
        assert ran.returncode == 0, package
