"""Who sits with whom in a Swiss round."""

from collections.abc import Mapping
from math import ceil
from random import Random

# How many places up or down the standings somebody may be moved, to spare a repeat.
REACH = 40
# The search gives up after this many swaps that find nothing better.
PATIENCE = 150
TIDYING_PASSES = 2


def table_sizes(players: int, at_most: int) -> list[int]:
    """As few tables as will do, differing by at most one."""
    tables = ceil(players / at_most)
    return [players // tables + (table < players % tables) for table in range(tables)]


def pair(
    points: Mapping[int, float], met: Mapping[int, set[int]], at_most: int, chance: Random
) -> list[list[int]]:
    """Cuts the standings into tables, and then swaps near neighbours to undo repeats."""
    ranked = sorted(sorted(points), key=lambda player: (-points[player], chance.random()))
    seating = _Seating(ranked, table_sizes(len(ranked), at_most), points, met)
    if seating.undo_repeats(chance):
        seating.bring_the_like_together()
    return [chance.sample(sorted(table), len(table)) for table in seating.tables]


class _Seating:
    def __init__(
        self,
        ranked: list[int],
        sizes: list[int],
        points: Mapping[int, float],
        met: Mapping[int, set[int]],
    ) -> None:
        coming = iter(ranked)
        self.tables = [{next(coming) for _ in range(size)} for size in sizes]
        self._table_of = {player: table for table in self.tables for player in table}
        self._ranked, self._points, self._met = ranked, points, met

    def undo_repeats(self, chance: Random) -> bool:
        """Bad swaps are tried too, to get out of dead ends. False if nothing was gained."""
        has_gained, worse_by, since_best = False, 0, list[tuple[int, int]]()
        for _ in range(PATIENCE * len(self._ranked)):
            clashing = [rank for rank, each in enumerate(self._ranked) if self._repeats(each)]
            if not clashing or len(self.tables) == 1 or len(since_best) == PATIENCE:
                break
            one = self._ranked[rank := chance.choice(clashing)]
            others = self._near(rank)
            others = [
                o for o in others if not since_best or {one, o} != {*since_best[-1]}
            ] or others
            chance.shuffle(others)
            # Of the swaps that help at all, the one that disturbs the standings least.
            other = min(others, key=lambda o: (max(-1, self._cost(one, o)), abs(self._gap(one, o))))
            worse_by += self._cost(one, other)
            self._swap(one, other)
            since_best.append((one, other))
            if worse_by < 0:
                has_gained, worse_by, since_best = True, 0, []
        for one, other in reversed(since_best):
            self._swap(one, other)
        return has_gained

    def bring_the_like_together(self) -> None:
        for _ in range(TIDYING_PASSES):
            for rank, one in enumerate(self._ranked):
                for other in self._near(rank):
                    if self._narrows(one, other) and self._cost(one, other) <= 0:
                        self._swap(one, other)

    def _near(self, rank: int) -> list[int]:
        own = self._table_of[self._ranked[rank]]
        return [
            each for each in self._ranked[max(0, rank - REACH) : rank + REACH] if each not in own
        ]

    def _repeats(self, player: int) -> int:
        return len(self._met[player] & self._table_of[player])

    def _cost(self, one: int, other: int) -> int:
        """How many more repeats there would be, if these two swapped."""
        met, table_of = self._met, self._table_of
        joined = len(met[one] & table_of[other]) + len(met[other] & table_of[one])
        return joined - 2 * (other in met[one]) - self._repeats(one) - self._repeats(other)

    def _gap(self, one: int, other: int) -> float:
        return self._points[one] - self._points[other]

    def _narrows(self, one: int, other: int) -> bool:
        """Whether `one` has more points than `other`, and yet the weaker company."""
        if self._gap(one, other) <= 0 or other in self._table_of[one]:
            return False
        return self._company(one) < self._company(other)

    def _company(self, player: int) -> float:
        table = self._table_of[player]
        return (sum(map(self._points.__getitem__, table)) - self._points[player]) / max(
            1, len(table) - 1
        )

    def _swap(self, one: int, other: int) -> None:
        table_of = self._table_of
        table_of[one] ^= {one, other}
        table_of[other] ^= {one, other}
        table_of[one], table_of[other] = table_of[other], table_of[one]
