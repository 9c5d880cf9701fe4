"""Drives a game's rules as the engine would, and keeps the accounts."""

from collections import Counter
from itertools import count

from casino.stakes import TimeUp
from tables.rules import Context, Join

TABLE = "table"


class Room:
    def __init__(self, rules, options, players=1, secret="secret"):
        self.rules, self.now, self.net = rules, 1_000_000, Counter()
        self.secrets = (f"{secret}{n}" for n in count())
        self.state = rules.setup(options, (), Context(self.now, next(self.secrets)))
        for seat in range(players):
            self.act(seat, Join())

    def act(self, seat, *actions):
        for action in actions:
            step = self.rules.apply(self.state, action, Context(self.now, next(self.secrets), seat))
            self.state = step.state
            for payment in step.payments:
                assert payment.amount != 0
                self.net[payment.seat] += payment.amount
                self.net[TABLE] -= payment.amount
                assert self.net[TABLE] >= 0
            assert self.net[TABLE] == sum(self.rules.held(self.state).values())

    def run_out_the_clock(self):
        before = self.now = self.rules.deadline(self.state).at
        self.act(None, TimeUp())
        after = self.rules.deadline(self.state)
        assert after is None or after.at > before

    def view(self, seat=None):
        return self.rules.view(self.state, seat)

    def legal(self, seat):
        return self.rules.legal(self.state, seat)
