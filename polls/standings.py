"""Points for the podium and the race. They reward speed, and never change a mark."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from classroom.bank.content import Content, score
from polls import storing
from polls.models import Vote
from polls.rules.state import GROUPS, State, Votes, counting
from polls.surroundings import Surroundings
from tables.rules import Seat

FOR_BEING_RIGHT = 500
FOR_SPEED = 500
SPEED_COUNTS_FOR_MS = 30_000
ON_THE_PODIUM = 5


def gains(content: Content, votes: Votes) -> dict[Seat, int]:
    earned = {}
    for seat, given in counting(votes).items():
        if share := score(content, given.answer):
            speed = max(0.0, 1 - given.ms / SPEED_COUNTS_FOR_MS)
            earned[seat] = round(share * (FOR_BEING_RIGHT + FOR_SPEED * speed))
    return earned


def recount(state: State, around: Surroundings) -> dict[Seat, int]:
    """Only a key that has been shown gives points, or they would give it away."""
    if not state.ranks:
        return {}
    shown = [around.questions[number] for number in state.revealed]
    rows = Vote.objects.filter(question__in=[each.pk for each in shown if not each.void])
    points: Counter[Seat] = Counter()
    for number, votes in storing.votes_in(rows).items():
        points.update(gains(around.questions[number].content, votes))
    return dict(points)


def ranking(state: State) -> list[tuple[Seat, int]]:
    """Of those who are present and have any points, the best first."""
    present = (each for each in state.points.items() if each[1] and state.is_present(each[0]))
    return sorted(present, key=lambda each: (-each[1], each[0]))


def place(points: int, ascending: Sequence[int]) -> int:
    """Those who tie share one."""
    return len(ascending) - bisect_right(ascending, points) + 1


def race(state: State) -> list[int]:
    """Each group's mean, so that the larger one has no head start."""
    totals = Counter[int | None]()
    for seat, points in state.points.items():
        totals[state.group_of(seat)] += points
    return [round(totals[group] / (state.roll.count(str(group)) or 1)) for group in GROUPS]
