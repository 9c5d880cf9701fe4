"""A lecture hall, connected: the teacher's console and every phone."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings

from benchmarks.stage import Class, Person
from benchmarks.wire import PATIENCE_SECONDS, Screen

AT_ONCE = 100


def screen(port: int, table_id: int | None, person: Person) -> Screen:
    return Screen(port, table_id or 0, f"{settings.SESSION_COOKIE_NAME}={person.session}")


class Countdown:
    """Times from its making to the last of a number of arrivals."""

    def __init__(self, count: int) -> None:
        self._left = count
        self.to_the_first = math.inf
        self._done = asyncio.get_running_loop().create_future()
        self._started = time.perf_counter()

    def arrived(self, at: float) -> None:
        self._left -= 1
        self.to_the_first = min(self.to_the_first, (at - self._started) * 1000)
        if self._left == 0:
            self._done.set_result(at)

    async def milliseconds(self) -> float:
        return (await asyncio.wait_for(self._done, PATIENCE_SECONDS) - self._started) * 1000


class Hall:
    def __init__(self, port: int, group: Class, table_id: int | None = None) -> None:
        """At the class's quiz, unless it is given another table."""
        table_id = table_id or group.quiz.table_id
        self.console = screen(port, table_id, group.teacher)
        self.phones = [screen(port, table_id, each) for each in group.students]
        self.countdown = Countdown(0)
        for phone in self.phones:
            phone.on_table = self._arrived

    def _arrived(self, at: float) -> None:
        self.countdown.arrived(at)

    async def connect(self) -> None:
        await self.console.connect()
        for start in range(0, len(self.phones), AT_ONCE):
            await asyncio.gather(*(each.connect() for each in self.phones[start:][:AT_ONCE]))

    async def begin(self) -> None:
        for step in ("draw", "begin"):
            await self.console.choose(step)

    async def write_card(self, start: str = "spin") -> None:
        await self.console.choose(start)
        for number in range(8):
            await self.console.choose("add_clue", word=f"word{number}")
        await self.console.choose("finish_card")

    async def settle(self) -> None:
        await asyncio.sleep(0.5)

    async def time(self, trigger: Callable[[], object]) -> float:
        """Milliseconds until every phone has had a new view."""
        self.countdown = Countdown(len(self.phones))
        trigger()
        return await self.countdown.milliseconds()

    async def click(self, *kinds: str) -> float:
        """By default it pauses or resumes, which is a committed move that every phone draws."""
        action = next(filter(None, map(self.console.offered, kinds or ("resume", "pause"))))
        return await self.time(lambda: self.console.act(action))

    async def click_until(self, done: asyncio.Future[Any]) -> list[float]:
        clicks = []
        while not done.done():
            clicks.append(await self.click())
            await asyncio.sleep(0.5)
        return clicks

    async def open_for_hands(self) -> None:
        """From an empty room to the first words read."""
        await self.connect()
        await self.console.choose("tick_everyone")
        await self.begin()
        await self.write_card()
        await self.console.choose("read")
        await self.settle()

    def leave(self) -> None:
        for each in (self.console, *self.phones):
            each.wire.cut()
