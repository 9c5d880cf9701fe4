"""Question cards, and the exam."""

from msgspec.structs import replace

from modulopoly.rules.board import CENTRE
from modulopoly.rules.state import (
    BANK,
    Asking,
    Phase,
    State,
    Verdict,
    pay,
    tell,
    with_player,
)
from modulopoly.rules.turns import end_turn
from tables.chance import Chance
from tables.rules import Refused, gettext_noop


def ask(state: State, dice: Chance, *, exam: bool = False) -> State:
    pile = state.question_pile
    if not pile:
        deck = [n for n in range(len(state.setup.questions)) if n not in state.withdrawn]
        pile = tuple(dice.sample(deck, len(deck)))
    card = state.setup.questions[pile[0]]
    places = range(len(card.choices))
    order = tuple(places if card.in_order else dice.sample(places, len(places)))
    seat = state.current
    reader = state.left_of(seat) if exam else state.right_of(seat)
    asking = Asking(pile[0], seat, reader, exam, order=order)
    # The last verdict goes, since a small deck may be asking the same question again.
    return replace(state, phase=Phase.ANSWER, asking=asking, question_pile=pile[1:], verdict=None)


def choices(state: State, asking: Asking) -> tuple[str, ...]:
    card = state.setup.questions[asking.question]
    return tuple(card.choices[number] for number in asking.order)


def answer(state: State, asking: Asking, typed: str, *, matches: bool) -> State:
    typed = " ".join(typed.split())
    if not typed or any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in typed):
        raise Refused("no_answer", gettext_noop("Type an answer, or ask for the possible ones."))
    asking = replace(asking, given=typed)
    if matches or asking.reader in state.setup.bots:
        return settle(state, asking, right=matches)
    return replace(state, phase=Phase.JUDGE, asking=asking)


def ask_choices(state: State, asking: Asking) -> State:
    state = replace(state, phase=Phase.CHOOSE, asking=replace(asking, helped=True))
    return tell(state, "asks_choices", asking.seat)


def choose(state: State, asking: Asking, choice: int) -> State:
    given = choices(state, asking)[choice]
    right = given == state.setup.questions[asking.question].answer
    return settle(state, replace(asking, given=given), right=right)


def recall(state: State, asking: Asking, percent: int, dice: Chance) -> State:
    card = state.setup.questions[asking.question]
    right = dice.randrange(100) < percent
    given = dice.choice([choice for choice in card.choices if (choice == card.answer) == right])
    return settle(state, replace(asking, given=given), right=right)


def settle(state: State, asking: Asking, *, right: bool) -> State:
    earned = 0
    if right and not asking.exam:
        amounts = state.setup.board.amounts
        reward = amounts.helped if asking.helped else amounts.unaided
        state, earned = pay(state, BANK, asking.seat, reward)
    state = replace(state, asking=None, verdict=Verdict(asking, right, earned))
    state = tell(state, "right" if right else "wrong", asking.seat, amount=earned)
    if not asking.exam:
        return end_turn(state)
    if right:
        return replace(state, phase=Phase.EXAM_ROLL)
    return end_turn(tell(state, "fails", asking.seat))


def may_sit_exam(state: State) -> bool:
    return all(state.player.modules) and state.player.points >= state.setup.board.amounts.exam


def sit_exam(state: State, dice: Chance) -> State:
    seat = state.current
    state, fee = pay(state, seat, BANK, state.setup.board.amounts.exam)
    state = with_player(state, seat, square=CENTRE)
    return ask(tell(state, "sits_exam", seat, amount=fee, path=(CENTRE,)), dice, exam=True)


def roll_for_the_diploma(state: State, dice: Chance) -> State:
    die = dice.randint(1, 6)
    state = tell(replace(state, die=die), "rolls", state.current, amount=die)
    if die >= state.constants.least_roll_to_pass:
        return tell(replace(state, phase=Phase.OVER), "wins", state.current)
    return end_turn(tell(state, "fails", state.current))


def withdraw(state: State, closed: tuple[int, ...], dice: Chance) -> State:
    if len(set(closed)) >= len(state.setup.questions):
        raise Refused("no_questions", gettext_noop("No question would be left to play with."))
    pile = tuple(number for number in state.question_pile if number not in closed)
    state = replace(state, withdrawn=closed, question_pile=pile)
    if state.asking and state.asking.question in closed:
        return ask(tell(state, "withdrawn", state.current), dice, exam=state.asking.exam)
    return state
