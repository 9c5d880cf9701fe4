"""Plays tables at random, favouring what has been done least, so that every action is logged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from unittest import mock

from accounts.models import User
from classroom.bank import services as bank
from classroom.bank.tests.examples import EIGHT
from classroom.check_in import codes
from live import clock
from modulopoly.rules.actions import Recall, Withdraw
from polls.services import correcting
from polls.services import planning as polls
from polls.services.planning import Plan
from quiz import services as quizzes
from quiz.rules.actions import Reseat
from quiz.rules.state import Options
from refusals import Refused
from tables import engine, services, snapshots
from tables.arranging import Arrival, arrange
from tables.dealer import dealing
from testing import lived_in
from testing.tables import bots_move

# Never in `legal`, or of no use as they stand there.
UNLISTED = ({"type": "recount"}, {"type": "tick", "seat": 9, "present": False, "group": 1})
CLUES = ("kettle", "bicycle", "violin", "tuesday", "harbour", "walnut", "the", "two words")
CLUES_THAT_CLASH = ("kettle, ke77le", "violin, v1olin", "kettles")
ENDINGS = ("end", "seal", "leave")
PAUSES_MS = (5, 100, 200, 800, 2500)


class Rambler:
    def __init__(self) -> None:
        self.site = lived_in.LivedIn()
        self.chance = self.site.chance
        self.players = self.site.students[:3]
        self.now = clock.now()

    def tables(self, game: str) -> list[int]:
        with mock.patch.multiple(clock, now=lambda: self.now, stamp=lambda: float(self.now)):
            return list(getattr(self, game)())

    def take6(self) -> Iterator[int]:
        for options in ({"limit": 30}, {"experts": True, "single_round": True}):
            yield self._played("take6", 200, **options)

    def take6_duplicate(self) -> Iterator[int]:
        arrivals = [*(Arrival(each.pk) for each in self.players), Arrival(is_away=True)]
        table = arrange(
            game="take6_duplicate",
            options={},
            course=self.site.course,
            occasion="/",
            arrivals=arrivals,
            grace_ms=1,
        )
        bots_move(table.pk)
        self._ramble(table.pk, self.players, 200)
        yield table.pk

    def blackjack(self) -> Iterator[int]:
        return (self._played("blackjack", 150, variant=each) for each in ("exact", "classic"))

    def roulette(self) -> Iterator[int]:
        return (self._played("roulette", 120, variant=each) for each in ("odds", "pot"))

    def modulopoly(self) -> Iterator[int]:
        for _ in range(3):
            table_id = self._played("modulopoly", 30)
            while snapshots.load(table_id).state.asking is None:
                self._ramble(table_id, self.players, 1)
            with dealing(table_id) as dealer:
                asking = dealer.snapshot.state.asking
                dealer.play(Withdraw((asking.question,)), dealer.context())
                dealer.play(Recall(50), dealer.context(asking.seat))
            self._ramble(table_id, self.players, 600)
            yield table_id

    def quiz(self) -> Iterator[int]:
        teacher, course = self.site.teacher, self.site.course
        for options in (Options(), Options(rotate_every=2, answer_cap=1), Options(phones=False)):
            quiz = quizzes.start_quiz(course=course, teacher=teacher, options=options)
            table_id = quiz.table_id or 0
            for action in UNLISTED:
                lived_in.send(table_id, teacher, action)
            self._ramble(table_id, [teacher, *self.site.students[:8]], 350)
            with dealing(table_id) as dealer:
                leaving = dealer.snapshot.state.play.representatives[0][:1]
                dealer.play(Reseat(tuple((seat, None) for seat in leaving)), dealer.context())
            for ending in ("end", "undo", "end", "seal"):
                with suppress(Refused):
                    lived_in.send(table_id, teacher, {"type": ending})
            yield table_id
        table_id = quizzes.start_quiz(course=course, teacher=teacher, rehearsal=True).table_id or 0
        self._ramble(table_id, [teacher], 120)
        services.close(table_id)
        yield table_id

    def poll(self) -> Iterator[int]:
        course, teacher = self.site.course, self.site.teacher
        drafts = [bank.Draft(content) for content in EIGHT.values()]
        ids = [each.pk for each in bank.add(course=course, teacher=teacher, drafts=drafts)]
        for plan in (Plan(anonymous=ids[::3]), Plan(seconds=20, podium=True, race=True)):
            poll = polls.start_poll(
                course=course, teacher=teacher, plan=replace(plan, questions=ids)
            )
            table_id = poll.table_id or 0
            self._ramble(table_id, [*self.site.students[:5], teacher], 300)
            polls.add_question(poll=poll, teacher=teacher, content=EIGHT["open"])
            for action in ("resume", "tick_everyone", "ask"):
                with suppress(Refused):
                    polls.send(poll, teacher, action)
            polls.send(poll, teacher, "hold_back", ids=["0"])
            polls.send(poll, teacher, "tick", seat=1, present=False)
            for question in poll.questions.all():
                correcting.set_void(question=question, teacher=teacher, void=True)
            for ending in ("end", "undo", "end"):
                polls.send(poll, teacher, ending)
            yield table_id
        plan = Plan(questions=ids, anonymous=ids[:1], seconds=5, podium=True)
        table_id = polls.rehearse(course=course, teacher=teacher, plan=plan).table_id or 0
        self._ramble(table_id, [teacher], 120)
        services.close(table_id)
        yield table_id

    def _played(self, game: str, moves: int, **options: Any) -> int:
        table_id = self.site.table(game, self.players, 0, **options).pk
        self._ramble(table_id, self.players, moves)
        if game in ("blackjack", "roulette"):
            services.remove(table_id, self.players[0])
        return table_id

    def _ramble(self, table_id: int, people: Sequence[User], moves: int) -> None:
        done: Counter[str] = Counter()
        for _ in range(moves):
            self.now += self.chance.choice(PAUSES_MS)
            snapshot = snapshots.load(table_id)
            if not snapshot.in_play:
                return
            if self.chance.random() < 0.05:
                self._be_away(table_id, self.chance.choice((3500, 90_000)))
                continue
            offers: dict[str, list[tuple[User, dict[str, Any]]]] = {}
            for person in people:
                for action in lived_in.legal(table_id, person):
                    if action["type"] not in ENDINGS:
                        offers.setdefault(action["type"], []).append((person, action))
            if snapshot.deadline and (not offers or self._lets_time_pass(snapshot.deadline.at)):
                self.now = max(self.now, snapshot.deadline.at)
                engine.run(table_id, [engine.Wake()])
                continue
            # The first on offer is what moves the game on.
            rare = self.chance.choices(list(offers), [1 / (1 + done[kind]) ** 2 for kind in offers])
            kind = next(iter(offers)) if self.chance.random() < 0.5 else rare[0]
            done[kind] += 1
            person, action = self.chance.choice(offers[kind])
            with suppress(Refused):
                lived_in.send(table_id, person, self._filled_in(table_id, action))

    def _be_away(self, table_id: int, ms: int) -> None:
        self.now += ms
        with dealing(table_id) as dealer:
            dealer.give_back(ms)

    def _lets_time_pass(self, deadline: int) -> bool:
        return deadline < self.now + 4500 or self.chance.random() < 0.06

    def _filled_in(self, table_id: int, action: dict[str, Any]) -> dict[str, Any]:
        if action["type"] == "check_in":
            return {**action, "code": codes.code_at(table_id, self.now)}
        if action["type"] == "add_clue":
            return {**action, "word": self.chance.choice((*CLUES, *CLUES_THAT_CLASH))}
        return action
