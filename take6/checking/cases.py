"""The turns that an engine is tried on, in an order in which each needs one more rule."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from take6 import cards, rules
from take6.cards import BULLS, FULL_ROW, HIGHEST_CARD, ROW_COUNT, Card, Rows
from take6.state import FEWEST_PLAYERS, MOST_PLAYERS, Turn

CASES_FOR_A_RULE = 120
TURNS_DRAWN = 20_000
FEW_PLAYERS = 4


class Rule(IntEnum):
    NEAREST_BELOW = auto()
    LOWEST_FIRST = auto()
    ROOM_FOR_FIVE = auto()
    SIXTH_TAKES = auto()
    BELOW_EVERY_ROW = auto()
    CHOSEN_ROW = auto()
    ENDS_IN_5 = auto()
    MULTIPLES_OF_10 = auto()
    MULTIPLES_OF_11 = auto()
    THE_55 = auto()
    BY_SEAT = auto()
    ONE_AT_A_TIME = auto()
    TEN_PLAYERS = auto()


_BY_BULLS = {2: Rule.ENDS_IN_5, 3: Rule.MULTIPLES_OF_10, 5: Rule.MULTIPLES_OF_11, 7: Rule.THE_55}


class Case(Struct, frozen=True):
    rows: Rows
    picks: tuple[Card, ...]
    row_choice: int


class Answer(Struct, frozen=True):
    rows: tuple[tuple[int, ...], ...]
    bulls: tuple[int, ...]


def _played(case: Case) -> tuple[Turn, Rows]:
    return rules.place_all(rules.show(case.rows, dict(enumerate(case.picks))), case.row_choice)


def answer_to(case: Case) -> Answer:
    turn, rows = _played(case)
    by_seat = sorted(turn.plays, key=lambda play: play.seat)
    return Answer(rows, tuple(cards.bulls(play.taken) for play in by_seat))


def rule_tried_by(case: Case) -> Rule:
    """The last that it needs. An engine that fails it has passed the turns of all the others."""
    turn, rows = _played(case)
    takes = [play for play in turn.plays if play.taken]
    undercuts = turn.plays[0].card < min(row[-1] for row in case.rows)
    is_in_order = list(case.picks) == sorted(case.picks)
    needs = {
        Rule.LOWEST_FIRST: not is_in_order,
        Rule.ROOM_FOR_FIVE: any(len(rows[play.row or 0]) == FULL_ROW for play in turn.plays),
        Rule.SIXTH_TAKES: takes,
        Rule.BELOW_EVERY_ROW: undercuts,
        Rule.CHOSEN_ROW: undercuts and case.row_choice != cards.cheapest_row(case.rows),
        Rule.BY_SEAT: takes and not is_in_order,
        Rule.ONE_AT_A_TIME: len(takes) > 1
        or any(p.row == take.row and p.card > take.card for take in takes for p in turn.plays),
        Rule.TEN_PLAYERS: len(case.picks) > FEW_PLAYERS,
    }
    worth = {BULLS[card] for play in takes for card in play.taken}
    needs |= {rule: bulls in worth for bulls, rule in _BY_BULLS.items()}
    return max((rule for rule, is_needed in needs.items() if is_needed), default=Rule.NEAREST_BELOW)


def cases(seed: str) -> list[Case]:
    chance, by_rule = Random(seed), defaultdict(list)
    for _ in range(TURNS_DRAWN):
        case = _drawn(chance)
        by_rule[rule_tried_by(case)].append(case)
    chosen = [case for found in by_rule.values() for case in found[:CASES_FOR_A_RULE]]
    return sorted(
        [*chosen, *_each_card_taken()], key=lambda case: (rule_tried_by(case), _size(case))
    )


def _drawn(chance: Random) -> Case:
    plain = chance.random() < 0.5
    deck = [card for card in range(1, HIGHEST_CARD + 1) if not plain or BULLS[card] == 1]
    chance.shuffle(deck)
    players = chance.randint(FEWEST_PLAYERS, chance.choice((2, FEW_PLAYERS, MOST_PLAYERS)))
    lengths = [chance.randint(1, FULL_ROW) for _ in range(ROW_COUNT)]
    rows = tuple(tuple(sorted(deck.pop() for _ in range(length))) for length in lengths)
    picks = sorted(deck[:players]) if chance.random() < 0.7 else deck[:players]
    return Case(rows, tuple(picks), chance.randrange(ROW_COUNT))


def _each_card_taken() -> Iterator[Case]:
    for card in range(1, HIGHEST_CARD + 1):
        low = [each for each in (1, 2, 3, 4, 6, 7, 8, 9) if each != card]
        high = [each for each in (97, 98, 101, 102, 103) if each != card]
        row = (card,) if card > 9 else tuple(sorted([card, *low[:4]]))
        yield Case((row, *((each,) for each in high[:3])), (low[4] if card > 9 else 12, high[3]), 0)


def _size(case: Case) -> int:
    return len(case.picks) + sum(map(len, case.rows))


def smallest(case: Case, fails: Callable[[Case], bool]) -> Case:
    """Takes cards away for as long as it tries the same rule, and still fails."""
    rule = rule_tried_by(case)
    while less := next(
        (c for c in _one_card_less(case) if rule_tried_by(c) == rule and fails(c)), None
    ):
        case = less
    return case


def _one_card_less(case: Case) -> Iterator[Case]:
    for card in case.picks if len(case.picks) > FEWEST_PLAYERS else ():
        yield replace(case, picks=tuple(each for each in case.picks if each != card))
    for card in (card for row in case.rows if len(row) > 1 for card in row):
        yield replace(case, rows=tuple(tuple(c for c in row if c != card) for row in case.rows))
