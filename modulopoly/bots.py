"""Bots play sensibly, and differ in how many answers they know."""

from collections.abc import Sequence
from random import Random

from modulopoly.edition import Kind
from modulopoly.rules import actions, board
from modulopoly.rules.state import Phase
from modulopoly.rules.views import View
from tables.rules import Action, Seat


def classmate(view: View, legal: Sequence[Action], seed: str) -> Action:
    return choose(view, legal, seed, percent=50)


def beginner(view: View, legal: Sequence[Action], seed: str) -> Action:
    return choose(view, legal, seed, percent=30)


def top_of_class(view: View, legal: Sequence[Action], seed: str) -> Action:
    return choose(view, legal, seed, percent=85)


def choose(view: View, legal: Sequence[Action], seed: str, *, percent: int) -> Action:
    match view.phase:
        case Phase.ANSWER | Phase.CHOOSE:
            return actions.Recall(percent)
        case Phase.JUDGE:
            return actions.Judge(right=False)
        case Phase.PAWN:
            return Random(seed).choice(legal)
        case Phase.CHANCE:
            return _play_card(view, legal)
    return legal[0]


def _play_card(view: View, legal: Sequence[Action]) -> Action:
    assert view.chance is not None
    plays = [action for action in legal if isinstance(action, actions.PlayCard)]
    if not plays or (view.chance.optional and _worth(view) <= 0):
        return actions.Decline()
    generous = any(effect.kind is Kind.GIVE for effect in view.chance.effects)
    pick = max if generous else min
    return pick(plays, key=lambda play: _distance_to_exam(view, play.target))


def _distance_to_exam(view: View, seat: Seat | None) -> tuple[int, int]:
    return (0, 0) if seat is None else (view.goals[seat].points, len(view.goals[seat].colours))


def _worth(view: View) -> float:
    """Roughly what the card brings, in points."""
    assert view.chance is not None
    question = view.board.amounts.unaided / 2
    a_turn = question * len(board.QUESTION_SQUARES) / 10
    per_unit = {Kind.GAIN: 1, Kind.TAKE: 1, Kind.LOSE: -1, Kind.GIVE: -1, Kind.MOVE: question / 3}
    flat = {Kind.QUESTION: question, Kind.MISS_TURN: -a_turn}
    return sum(
        effect.amount * per_unit[effect.kind] if effect.amount else flat.get(effect.kind, a_turn)
        for effect in view.chance.effects
    )
