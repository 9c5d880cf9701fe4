"""Positions written as text, and whole games played at random."""

import random

from msgspec.structs import replace

from tables.rules import Context
from take6 import rules
from take6.state import Options, Pick, TimeUp


def read(text):
    return tuple(tuple(map(int, part.split())) for part in text.split("|"))


def rows_of(state):
    return " | ".join(" ".join(map(str, row)) for row in state.rows)


def position(*, rows, hands, sheet=(), **options):
    seats = tuple(range(len(read(hands))))
    dealt = rules.setup(Options(**options), seats, Context(now=0, seed="deal"))
    return replace(dealt, rows=read(rows), hands=read(hands), sheet=sheet, round=len(sheet) + 1)


def move(state, seat, action, now=0):
    return rules.apply(state, action, Context(now=now, seed="next deal", seat=seat)).state


def pick(state, *cards):
    for seat, card in enumerate(cards):
        state = move(state, seat, Pick(card))
    return state


def random_game(players, options, seed):
    """Each state, after the action and context that made it. Picks change and clocks run out."""
    chance = random.Random(seed)
    context = Context(now=0, seed=f"{seed}")
    state = rules.setup(options, tuple(range(players)), context)
    yield None, context, state
    while not rules.is_over(state):
        moves = [(seat, each) for seat in range(players) for each in rules.legal(state, seat)]
        views = [rules.view(state, seat) for seat in range(players)]
        moves += [(view.seat, Pick(change["card"])) for view in views for change in view.changes]
        seat, action = (None, TimeUp()) if chance.random() < 0.1 else chance.choice(moves)
        now = context.now + 1000
        context = Context(now, f"{seed}/{context.now}", seat, sent=0 if seat is None else now)
        state = rules.apply(state, action, context).state
        yield action, context, state
