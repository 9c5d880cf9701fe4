"""People at the games' tables: each picks from `legal`, and mends their own connection."""

import asyncio
import contextlib
import random
import secrets
import time
from collections import Counter
from typing import Any

from benchmarks.stage import Person
from benchmarks.web import Visitor
from benchmarks.wire import Screen

RETRY_SECONDS = 0.3
REPLY_SECONDS = 5
NOT_PLAYED = {
    "join",
    "end",
    "pause",
    "undo",
    "skip",
    "check_in",
    "tick_everyone",
    "add_bot",
    "leave",
}
HALLS = ("quiz", "poll")
SEATING = {"start", "add_bot", "join"}


class Player:
    def __init__(self, port: int, person: Person, seed: int, thinking: tuple[float, float]) -> None:
        self.visitor = Visitor(port, person.session)
        self.person = person
        self.chance = random.Random(seed)
        self.thinking = thinking
        self.screen = Screen(port, 0, "")
        self.is_moving = True
        self.has_stopped = False
        self.waits: list[float] = []
        # The moves that the server said that it took, by table.
        self.acknowledged: Counter[int] = Counter()

    async def sit(self, table_id: int) -> None:
        if self.screen.wire.is_open:
            self.screen.wire.cut()
        self.screen = Screen(self.visitor.port, table_id, self.visitor.cookie)
        await self.stay_connected()

    async def stay_connected(self) -> None:
        while not self.screen.wire.is_open:
            try:
                await asyncio.wait_for(self.screen.connect(), 3 * REPLY_SECONDS)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)

    async def play(self) -> None:
        """Until the table finishes or the seat is lost. Told to stop, they go on watching."""
        while self.screen.table["status"] != "finished":
            await asyncio.sleep(self.chance.uniform(*self.thinking))
            await self.stay_connected()
            table = self.screen.table
            self.has_stopped = not self.is_moving
            if table["game"] not in HALLS and table["seat"] is None and self.is_moving:
                return
            legal = [each for each in table["legal"] if each["type"] not in NOT_PLAYED]
            if legal and self.is_moving:
                await self.send(
                    legal[0] if self.chance.random() < 0.6 else self.chance.choice(legal)
                )

    async def send(self, action: dict[str, Any]) -> None:
        """Sends the action, under one id, until it is answered."""
        action, started = {**action, "id": secrets.token_hex(8)}, time.perf_counter()
        while True:
            await self.stay_connected()
            with contextlib.suppress(TimeoutError):
                reply = await asyncio.wait_for(self.screen.act(action), REPLY_SECONDS)
                if reply.get("code") != "not_saved":
                    break
                await asyncio.sleep(RETRY_SECONDS)
        self.waits.append((time.perf_counter() - started) * 1000)
        if reply["ok"] and action["type"] not in SEATING:
            self.acknowledged[self.screen.table["id"]] += 1

    async def keep_playing(self, game: str, route: str, bots: tuple[str, ...] = ()) -> None:
        """One table after another: their own by the route "tables/", shared by "tables/quick/"."""
        while True:
            self.has_stopped = not self.is_moving
            with contextlib.suppress(OSError):
                if self.is_moving:
                    await self.sit((await self.visitor.api(route, {"game": game}))["id"])
                    for bot in bots if self.screen.offered("add_bot") else ():
                        await self.send({"type": "add_bot", "bot": bot})
                    await self.play()
            await asyncio.sleep(RETRY_SECONDS)
