"""Names a new edition's modules after its course's topics."""

from collections import Counter

from django.utils.text import Truncator
from msgspec.structs import replace

from accounts.courses.models import Course
from modulopoly.edition import LONGEST_NAME, Board, Module

_UNITS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
NUMERALS = (*_UNITS, *(f"X{unit}" for unit in _UNITS))


def after_topics(board: Board, course: Course) -> Board:
    """In their order round the board. A topic that fills several squares is numbered."""
    squares = sum(len(side.modules) for side in board.sides)
    topics = [topic.title for topic in course.topics.order_by("pk")[:squares]]
    if not topics:
        return board
    in_order = [topics[square * len(topics) // squares] for square in range(squares)]
    coming, used = iter(in_order), Counter[str]()

    def named(module: Module) -> Module:
        topic = next(coming)
        numeral = f" {NUMERALS[used[topic]]}" if in_order.count(topic) > 1 else ""
        used[topic] += 1
        name = Truncator(topic).chars(LONGEST_NAME - len(numeral), truncate="…")
        return replace(module, name=name[: LONGEST_NAME - len(numeral)] + numeral, subject="")

    sides = (replace(side, modules=tuple(map(named, side.modules))) for side in board.sides)
    return replace(board, sides=tuple(sides))
