"""A quiz played on the pure rules, with the worked example's class."""

from contextlib import contextmanager

import pytest

from quiz import rules
from quiz.rules import actions as a
from quiz.rules.state import Clue, Options, Setup
from tables.rules import Context, Refused

ANA, BEA, CARLOS, DANI, EVA, FRAN, GIL, HUGO = range(8)
ROLL = "00110101"
WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code


class Hall:
    def __init__(self, topics=(3, 3), roll=ROLL, seed="", **options):
        self.now, self.seed, self.moves = 1_000_000, seed, 0
        self.state = rules.setup(Setup(Options(**options), topics, roll), (), Context(self.now))

    @property
    def play(self):
        return self.state.play

    @property
    def answering(self):
        return self.play.current.answer.seat

    def do(self, action, seat=None, sent=0.0, by_host=None, shown=0.0):
        self.moves += 1
        host = seat is None if by_host is None else by_host
        context = Context(self.now, f"{self.seed}/{self.moves}", seat, host, sent, shown=shown)
        self.state = rules.apply(self.state, action, context).state
        return self

    def wait(self):
        deadline = rules.deadline(self.state)
        self.now = deadline.at
        return self.do(deadline.action, by_host=False)

    def begin(self, youngest=ANA):
        for seat in (ANA, BEA, CARLOS, DANI):
            self.do(a.Volunteer(), seat)
        return self.do(a.Draw()).do(a.Begin(youngest))

    def write(self, words=WORDS):
        self.do(a.Spin()).wait()
        for word in words:
            self.do(a.WriteClue(Clue(word, "ok")), self.play.current.askers[0])
        return self

    def ask(self, words=WORDS):
        return self.write(words).do(a.FinishCard())

    def read(self):
        return self.do(a.Read(self.play.current.unread[:2]), self.play.current.askers[1])

    def hand(self, seat, after=2_000, lag=0):
        key, opened = self.play.call.key, self.play.call.opened
        return self.do(a.RaiseHand(key), seat, sent=opened + after, shown=opened + lag)

    def answer(self, seat, verdict):
        return self.hand(seat).wait().do(verdict)

    def turn(self, guesser, words_heard):
        self.ask().read()
        while len(self.play.current.heard) < words_heard:
            self.do(a.MoveOn()).read()
        return self.do(a.MoveOn()) if guesser is None else self.answer(guesser, a.Right())
