from contextlib import suppress

import pytest

from accounts.models import User
from live.savepoints import undone_by


@pytest.mark.parametrize(
    ("failing", "left"), [("", ["inner", "outer"]), ("inner", ["outer"]), ("outer", [])]
)
def test_the_first_write_may_be_in_a_nested_block(db, failing, left):
    def write(name):
        User.objects.create(username=name)
        if name == failing:
            raise LookupError

    with suppress(LookupError), undone_by(LookupError):
        with suppress(LookupError), undone_by(LookupError):
            write("inner")
        write("outer")

    assert sorted(User.objects.values_list("username", flat=True)) == left
