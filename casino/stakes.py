"""What both games do with credits. Like their rules, it needs no Django."""

from collections.abc import Iterable

from msgspec import Struct

from tables.rules import HOUSE, Action, Payment, Refused, Seat, gettext_noop

SEATS = 3
# Ten welcome grants. It bounds what friends can farm or pass to each other in a round.
LARGEST_STAKE = 10_000


class TimeUp(Action, frozen=True):
    """The clock's move."""


class Result(Struct, frozen=True):
    seat: Seat
    staked: int
    returned: int


class Prospect(Struct, frozen=True):
    """What the odds predicted of a player's gain."""

    expected: float = 0.0
    variance: float = 0.0


def check_amount(amount: int, *, step: int = 1, staked: int = 0) -> None:
    if amount < step:
        raise Refused("bet_too_small", gettext_noop("The smallest bet is %(least)s."), least=step)
    if staked + amount > LARGEST_STAKE:
        message = gettext_noop("You may bet at most %(most)s credits in a round.")
        raise Refused("bet_too_large", message, most=LARGEST_STAKE)
    if amount % step:
        raise Refused("bet_not_in_steps", gettext_noop("Bets go in steps of %(step)s."), step=step)


def seated(seat: Seat | None, seats: tuple[Seat, ...]) -> Seat:
    if seat is None or seat not in seats:
        raise Refused("not_seated", gettext_noop("Take a seat to play."))
    return seat


def without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(other for other in seats if other != seat)


def stake(seat: Seat, amount: int) -> tuple[Payment, ...]:
    return (Payment(seat, -amount, "stake"),)


def refund(seat: Seat, amount: int) -> tuple[Payment, ...]:
    return (Payment(seat, amount, "refund"),)


def to_house(amount: int) -> tuple[Payment, ...]:
    return (Payment(HOUSE, amount, "house"),) if amount else ()


def payouts(results: Iterable[Result]) -> tuple[Payment, ...]:
    return tuple(
        Payment(each.seat, each.returned, "refund" if each.returned == each.staked else "payout")
        for each in results
        if each.returned
    )


def settle_with_house(results: tuple[Result, ...]) -> tuple[Payment, ...]:
    """The house goes first, so that the table's account holds what it then pays."""
    return to_house(sum(each.staked - each.returned for each in results)) + payouts(results)
