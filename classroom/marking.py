"""The scale of every mark. Free of Django, so that rules can use it."""

from decimal import Decimal
from fractions import Fraction

TOP_MARK = 10


def rounded(exact: Fraction) -> Decimal:
    """Half up, to two decimals."""
    return Decimal((200 * exact + 1) // 2).scaleb(-2)
