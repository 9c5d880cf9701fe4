"""Small games for tests, with loaded dice."""

from itertools import count
from random import Random

from msgspec.structs import replace

from modulopoly import rules, standard
from modulopoly.edition import ChanceCard, Effect, Kind, Question
from modulopoly.rules import actions
from modulopoly.rules.state import Phase, Player, Setup
from tables.rules import Context

CAPITAL = Question("Capital of Switzerland?", ("Zurich", "Bern", "Geneva", "Basel"), "Bern")
ALL_COLOURS = (1, 1, 1, 1)


def card(*effects, optional=False):
    parts = [effect.split() for effect in effects]
    made = tuple(Effect(Kind(kind), *map(int, amount)) for kind, *amount in parts)
    return ChanceCard("A story.", made, optional)


def position(*players, chance=None, questions=(CAPITAL,), bots=(), **changes):
    """Seat 0 is about to roll. There are three players unless more are described."""
    edition = standard.edition("en")
    setup = Setup("Test", "en", edition.board, (chance or card("gain 100"),), questions, bots=bots)
    described = [*players, *[{}] * (3 - len(players))]
    seated = tuple(Player(**{"points": 500, "pawn": n, **each}) for n, each in enumerate(described))
    state = rules.setup(setup, (), Context(now=0))
    bank = state.bank - sum(player.points for player in seated)
    stock = tuple(9 - sum(player.modules[colour] for player in seated) for colour in range(4))
    return replace(
        state, **{"players": seated, "bank": bank, "stock": stock, "phase": Phase.ROLL, **changes}
    )


def seed_for(*rolls):
    def gives(seed):
        dice = Random(seed)
        return all(dice.randint(1, 6) == roll for roll in rolls)

    return next(filter(gives, map(str, count())))


def play(state, action, *rolls, seat=None, now=0):
    seat = rules.waiting_on(state)[0] if seat is None else seat
    return rules.apply(state, action, Context(now=now, seed=seed_for(*rolls), seat=seat)).state


def roll(state, die):
    return play(state, actions.Roll(), die)


def points(state):
    return [player.points for player in state.players]
