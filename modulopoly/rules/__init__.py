"""Modulopoly's rules, as the engine calls them. No Django, no clock, no I/O."""

from msgspec.structs import replace

from modulopoly.rules import actions, board, chance, questions, squares, turns
from modulopoly.rules.state import BANK, Constants, Phase, Player, Setup, State, pay, tell
from modulopoly.rules.views import awaited, view
from tables.chance import Chance
from tables.rules import Absence, Action, Context, Deadline, Refused, Seat, Step, gettext_noop

__all__ = ["apply", "deadline", "is_over", "legal", "setup", "turn", "view", "waiting_on"]

EXAMPLE_ANSWER = actions.Answer("?")
QUICK_MOVE_MS = 700


def setup(options: Setup, seats: tuple[Seat, ...], context: Context) -> State:
    constants = context.frozen(Constants)
    state = State(
        setup=options,
        players=(Player(),) * len(seats),
        since=context.now,
        bank=constants.all_points,
        stock=(constants.cards_of_a_colour,) * board.COLOURS,
        constants=constants,
    )
    for seat in seats:
        state, _ = pay(state, BANK, seat, options.board.amounts.start)
    return state


def legal(state: State, seat: Seat | None) -> list[Action]:
    if seat is None or seat != awaited(state):
        return []
    match state.phase:
        case Phase.PAWN:
            taken = {player.pawn for player in state.players}
            return [actions.PickPawn(pawn) for pawn in range(board.PAWNS) if pawn not in taken]
        case Phase.ROLL if questions.may_sit_exam(state):
            return [actions.SitExam(), actions.Roll()]
        case Phase.RETURN:
            return [actions.RollFrom(square) for square in board.CHANCE_SQUARES]
        case Phase.BUY if state.player.modules[board.colour_of(state.player.square)]:
            return [actions.Decline(), actions.Buy()]
        case Phase.BUY:
            return [actions.Buy(), actions.Decline()]
        case Phase.CHANCE:
            plays: list[Action] = [actions.PlayCard(target) for target in chance.targets(state)]
            return [*plays, actions.Decline()] if chance.drawn(state).optional else plays
        case Phase.ANSWER:
            return [actions.AskChoices(), EXAMPLE_ANSWER]
        case Phase.CHOOSE if state.asking:
            return [actions.Choose(choice) for choice in range(len(state.asking.order))]
        case Phase.JUDGE:
            return [actions.Judge(right=False), actions.Judge(right=True)]
    return [actions.Roll()]


def apply(state: State, action: Action, context: Context) -> Step[State]:
    dice = Chance(context.seed)
    if is_over(state):
        raise Refused("game_over", gettext_noop("The game is over."))
    match action:
        case Absence(ms):
            return Step(replace(state, since=state.since + ms))
        case actions.Withdraw(closed):
            after = questions.withdraw(state, closed, dice)
            if after.asking == state.asking:
                return Step(after)
        case actions.TimeUp():
            after = _time_up(state, dice)
        case _:
            _check(state, action, context.seat)
            after = _play(_paced(state, context), action, dice)
    return Step(replace(after, prompt=state.prompt + 1, since=context.now))


def _check(state: State, action: Action, seat: Seat | None) -> None:
    allowed = legal(state, seat)
    if not allowed:
        raise Refused("not_your_turn", gettext_noop("It is not your turn."))
    if isinstance(action, actions.Recall):
        is_legal = state.phase in (Phase.ANSWER, Phase.CHOOSE)
    elif isinstance(action, actions.Answer | actions.CheckedAnswer):
        is_legal = state.phase is Phase.ANSWER
    else:
        is_legal = action in allowed
    if is_legal:
        return
    if isinstance(action, actions.SitExam) and state.phase is Phase.ROLL:
        message = gettext_noop("The exam takes a module of each colour and %(fee)s points.")
        raise Refused("not_ready_for_exam", message, fee=state.setup.board.amounts.exam)
    raise Refused("not_now", gettext_noop("You cannot do that now."))


def _play(state: State, action: Action, dice: Chance) -> State:
    match action, state.asking:
        case actions.PickPawn(pawn), _:
            return turns.pick_pawn(state, pawn, dice)
        case actions.Roll(), _ if state.phase is Phase.EXAM_ROLL:
            return questions.roll_for_the_diploma(state, dice)
        case actions.Roll(), _:
            return squares.roll(state, dice)
        case actions.RollFrom(square), _:
            return squares.roll_from(state, square, dice)
        case actions.Buy(), _:
            return squares.buy(state)
        case actions.Decline(), _:
            return turns.end_turn(tell(replace(state, card=None), "declines", state.current))
        case actions.PlayCard(target), _:
            return chance.play(state, target, dice)
        case actions.SitExam(), _:
            return questions.sit_exam(state, dice)
        case actions.Answer(text), asking if asking:
            return questions.answer(state, asking, text, matches=False)
        case actions.CheckedAnswer(text, matches), asking if asking:
            return questions.answer(state, asking, text, matches=matches)
        case actions.AskChoices(), asking if asking:
            return questions.ask_choices(state, asking)
        case actions.Choose(choice), asking if asking:
            return questions.choose(state, asking, choice)
        case actions.Judge(right), asking if asking:
            return questions.settle(state, asking, right=right)
        case actions.Recall(percent), asking if asking:
            return questions.recall(state, asking, percent, dice)
    raise AssertionError(f"{action} is legal, and has no rule")


def _time_up(state: State, dice: Chance) -> State:
    """The clock spends nothing that the player could keep, and answers no question."""
    seat = awaited(state)
    assert seat is not None
    allowed = legal(state, seat)
    state = tell(replace(state, quick_moves=0), "late", seat)
    if state.asking:
        return questions.settle(state, state.asking, right=False)
    thrifty = [each for each in (actions.Decline(), actions.Roll()) if each in allowed]
    return _play(state, (thrifty or allowed)[0], dice)


def _paced(state: State, context: Context) -> State:
    if context.seat in state.setup.bots:
        return state
    if context.now - state.since < state.constants.quick_move_ms:
        return replace(state, quick_moves=state.quick_moves + 1)
    # A program that polls is slow to notice its turn, and quick from then on.
    opens_a_turn = state.phase in (Phase.ROLL, Phase.RETURN)
    return state if opens_a_turn else replace(state, quick_moves=0)


def turn(state: State, action: Action) -> str:
    return str(state.prompt)


def deadline(state: State) -> Deadline | None:
    if is_over(state):
        return None
    return Deadline(state.since + state.setup.seconds * 1000, actions.TimeUp())


def waiting_on(state: State) -> list[Seat]:
    seat = awaited(state)
    return [] if seat is None else [seat]


def is_over(state: State) -> bool:
    return state.phase is Phase.OVER
