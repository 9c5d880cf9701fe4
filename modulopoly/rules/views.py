"""What a seat, or somebody who watches, may see."""

from msgspec import Struct

from modulopoly.edition import Board, ChanceCard
from modulopoly.rules import questions
from modulopoly.rules.state import Asking, Event, Phase, Player, State
from tables.rules import Seat


class Goal(Struct, frozen=True):
    """How far a player is from the exam."""

    colours: tuple[int, ...]  # those still missing
    points: int  # still to earn, for the cheapest of those modules and the fee


class QuestionCard(Struct, frozen=True):
    text: str
    seat: Seat
    reader: Seat
    exam: bool
    given: str
    choices: tuple[str, ...] | None = None
    answer: str | None = None
    right: bool | None = None
    earned: int = 0


class View(Struct, frozen=True):
    edition: str
    language: str
    board: Board
    seat: Seat | None
    phase: Phase
    current: Seat
    awaited: Seat | None
    turns: int
    die: int | None
    players: tuple[Player, ...]
    goals: tuple[Goal, ...]
    bank: int
    stock: tuple[int, ...]
    opening_rolls: tuple[dict[Seat, int], ...]
    chance: ChanceCard | None
    question: QuestionCard | None
    verdict: QuestionCard | None
    events: tuple[Event, ...]
    chance_rule: str = ""  # what the card does, in words, which the rules do not have


def awaited(state: State) -> Seat | None:
    if state.phase is Phase.JUDGE and state.asking:
        return state.asking.reader
    return None if state.phase is Phase.OVER else state.current


def view(state: State, seat: Seat | None, withheld: tuple[int, ...] = ()) -> View:
    """`withheld` are questions that nobody may read any more, not even in a replay."""
    setup, asking, verdict = state.setup, state.asking, state.verdict
    hidden = (*withheld, *state.withdrawn)
    question = outcome = None
    if asking and asking.question not in hidden:
        # The reader sees the answer only once the player's is given: they may share a screen.
        judging = state.phase is Phase.JUDGE and seat == asking.reader
        question = _card(state, asking, with_answer=judging)
    if verdict and verdict.asking.question not in hidden:
        outcome = _card(state, verdict.asking, True, verdict.right, verdict.earned)
    return View(
        edition=setup.name,
        language=setup.language,
        board=setup.board,
        seat=seat,
        phase=state.phase,
        current=state.current,
        awaited=awaited(state),
        turns=state.turns,
        die=state.die,
        players=state.players,
        goals=tuple(_goal(setup.board, player) for player in state.players),
        bank=state.bank,
        stock=state.stock,
        opening_rolls=state.opening_rolls,
        chance=None if state.card is None else setup.chance[state.card],
        question=question,
        verdict=outcome,
        events=state.events,
    )


def _card(
    state: State, asking: Asking, with_answer: bool, right: bool | None = None, earned: int = 0
) -> QuestionCard:
    card = state.setup.questions[asking.question]
    return QuestionCard(
        text=card.question,
        seat=asking.seat,
        reader=asking.reader,
        exam=asking.exam,
        given=asking.given,
        choices=questions.choices(state, asking) if asking.helped else None,
        answer=card.answer if with_answer else None,
        right=right,
        earned=earned,
    )


def _goal(board: Board, player: Player) -> Goal:
    missing = tuple(colour for colour, count in enumerate(player.modules) if not count)
    modules = sum(min(each.price for each in board.sides[colour].modules) for colour in missing)
    return Goal(missing, max(0, modules + board.amounts.exam - player.points))
