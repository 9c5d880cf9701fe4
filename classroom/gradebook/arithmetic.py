"""From a student's cells to their course mark. It is exact, and rounded once, at the end."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from classroom.activities.models import Policy
from classroom.gradebook.cells import Cell
from classroom.gradebook.models import Standing, Weighting
from classroom.marking import rounded


class Share(NamedTuple):
    """What one kind of activity gives a student."""

    weighting: Weighting
    # None leaves the kind out.
    exact: Fraction | None
    # The columns whose marks were among the worst.
    dropped: frozenset[int] = frozenset()

    @property
    def mark(self) -> Decimal | None:
        return None if self.exact is None else rounded(self.exact)

    @property
    def weight(self) -> int:
        return 0 if self.exact is None else self.weighting.weight


def share_of(cells: Mapping[int, Cell], weighting: Weighting) -> Share:
    """`cells` are those of one kind, by column."""
    absence_counts = weighting.policy == Policy.ABSENT_IS_ZERO
    counted = sorted(
        (cell.value or Decimal(0), column)
        for column, cell in cells.items()
        if cell.value is not None or (absence_counts and cell.standing == Standing.ABSENT)
    )
    if not counted:
        return Share(weighting, None)
    if weighting.policy == Policy.BEST:
        return Share(weighting, Fraction(counted[-1][0]))
    drop = min(weighting.drop, len(counted) - 1)
    kept = [value for value, _column in counted[drop:]]
    dropped = frozenset(column for _value, column in counted[:drop])
    return Share(weighting, Fraction(sum(kept, Decimal(0))) / len(kept), dropped)


def course_mark(shares: Iterable[Share]) -> Decimal | None:
    weighed = [(share.exact, share.weight) for share in shares if share.exact is not None]
    total = sum(weight for _exact, weight in weighed)
    if not total:
        return None
    return rounded(sum((exact * weight for exact, weight in weighed), Fraction(0)) / total)
