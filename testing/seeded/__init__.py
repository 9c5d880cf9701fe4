"""The same luck on every run: in a test's own process and, as an app, in a server."""

from random import Random
from types import SimpleNamespace


def stand_ins():
    """What replaces each source of luck, by its dotted name."""
    chance = Random(1)
    return {
        "tables.dealer.secrets": _seeds(chance),
        "modulopoly.deals.SystemRandom": lambda: chance,
        # Apart, so that the moment at which a bot thinks changes no deal.
        "tables.thinking.secrets": _seeds(Random(2)),
    }


def _seeds(chance):
    return SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
