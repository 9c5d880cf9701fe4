from decimal import Decimal
from fractions import Fraction

import pytest

from quiz.marks.formula import Outcome, points_for, rounded, score
from quiz.marks.gradebook import course_mark
from quiz.marks.models import Policy


def test_the_points_table():
    table = [tuple(points_for(words)) for words in range(1, 9)]

    assert table[::2] == table[1::2] == [(4, 4, 2), (3, 3, 2), (2, 2, 1), (1, 1, 1)]


def test_the_worked_example():
    result = score(
        [
            Outcome(("Ana", "Bea"), "Eva", 0, 2),
            Outcome(("Carlos", "Dani"), "Eva", 0, 6),
            Outcome(("Ana", "Bea"), "Fran", 1, 4),
            Outcome(("Carlos", "Dani"), None, None, 8),
        ]
    )

    groups = {"Ana": 0, "Eva": 0, "Gil": 0, "Carlos": 1, "Fran": 1}
    assert result.groups == (6, 3)
    assert [str(result.mark(name, group)) for name, group in groups.items()] == [
        *("10.00", "10.00", "6.67", "4.33", "6.33")
    ]


def test_with_no_group_points_everyone_has_zero():
    assert str(score([]).mark("Ana", 0)) == "0.00"


def test_a_half_rounds_up_where_floats_and_bankers_round_down():
    assert [str(rounded(Fraction(n, 1000))) for n in (625, 1005, 624)] == ["0.63", "1.01", "0.62"]


@pytest.mark.parametrize(
    ("policy", "mixed", "always_absent"),
    [(Policy.MEAN, "5.51", None), (Policy.BEST, "6.68", None), (Policy.ABSENT_IS_ZERO, "3.67", 0)],
)
def test_a_courses_mark_under_each_policy(policy, mixed, always_absent):
    assert course_mark([Decimal("6.68"), None, Decimal("4.33")], policy) == Decimal(mixed)
    assert course_mark([None], policy) == always_absent
