"""Points and standings, in exact fractions, so that equal totals are equal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple


class Played(NamedTuple):
    entrant: int
    table: int
    halves: int
    rivals: int


class Standing(NamedTuple):
    entrant: int
    place: int  # from 1, shared by those who tie
    points: Fraction
    opposition: Fraction  # the mean points of those whom they met
    games: int


def halves_won(place: int, places: Sequence[int]) -> int:
    """`places` are the whole table's, with the player's own."""
    return 2 * sum(other > place for other in places) + places.count(place) - 1


def opponents(games: Iterable[Played]) -> dict[int, list[int]]:
    """By entrant, once for each meeting."""
    tables = defaultdict(list)
    for game in games:
        tables[game.table].append(game.entrant)
    met: dict[int, list[int]] = defaultdict(list)
    for table in tables.values():
        for entrant in table:
            met[entrant] += [other for other in table if other != entrant]
    return met


def totals(games: Iterable[Played]) -> dict[int, Fraction]:
    points: dict[int, Fraction] = defaultdict(Fraction)
    for game in games:
        points[game.entrant] += Fraction(game.halves, 2 * game.rivals)
    return points


def standings(games: Sequence[Played]) -> list[Standing]:
    points, met = totals(games), opponents(games)
    played: dict[int, int] = defaultdict(int)
    for game in games:
        played[game.entrant] += 1
    scores = {
        entrant: (
            own,
            sum((points[o] for o in met[entrant]), Fraction()) / (len(met[entrant]) or 1),
        )
        for entrant, own in points.items()
    }
    lines, places = [], dict[tuple[Fraction, Fraction], int]()
    for position, entrant in enumerate(
        sorted(sorted(scores), key=scores.__getitem__, reverse=True)
    ):
        place = places.setdefault(scores[entrant], position + 1)
        lines.append(Standing(entrant, place, *scores[entrant], played[entrant]))
    return lines
