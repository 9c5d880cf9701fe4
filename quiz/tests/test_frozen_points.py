"""A quiz keeps the points and clocks that it began with."""

import pytest

from quiz.marks.formula import Points
from quiz.marks.queries import results_of
from quiz.tests.hall import ANA, EVA, FRAN
from tables import audit


def points_of(room, seat):
    """On the live screens, and in the marks."""
    room.quiz.refresh_from_db()
    return room.state.scores.points[seat], results_of(room.quiz).line_of(seat).points


@pytest.mark.slow
def test_new_points_and_clocks_reach_only_new_quizzes(room, monkeypatch):
    room.begin().turn(EVA)
    monkeypatch.setattr("quiz.marks.formula._BY_READING", (Points(9, 8, 7),) * 4)
    monkeypatch.setattr("quiz.rules.turns.WRITING_TIME", 90_000)

    room.turn(FRAN).do("undo").do("right").send({"type": "recount"})

    assert [points_of(room, seat) for seat in (EVA, FRAN, ANA)] == [(4, 4), (4, 4), (2, 2)]
    assert [turn.points for turn in results_of(room.quiz).turns] == [Points(4, 4, 2)] * 2
    assert room.write().state.play.until == room.now + 60_000

    room.start().begin().turn(EVA)

    assert points_of(room, EVA) == (9, 9)
    assert room.write().state.play.until == room.now + 90_000
    assert audit.run().problems == []
