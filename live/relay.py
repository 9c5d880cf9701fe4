"""The hub's link to other processes, over the channel layer."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

log = logging.getLogger(__name__)

LONGEST_BACKLOG = 10_000
RETRY_SECONDS = 1


class Relay:
    """One channel for the process, which joins a group for each topic with a listener here."""

    def __init__(self, deliver: Callable[[str, dict[str, Any]], None]) -> None:
        self._deliver = deliver
        self._layer = get_channel_layer()
        self._channel = ""
        self._outbox: asyncio.Queue[tuple[str, dict[str, Any]]] = asyncio.Queue(LONGEST_BACKLOG)
        self._wanted: set[str] = set()
        self._wanted_changed = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def follow(self, topic: str) -> None:
        self._wanted.add(topic)
        self._wanted_changed.set()

    def drop(self, topic: str) -> None:
        self._wanted.discard(topic)
        self._wanted_changed.set()

    def send(self, topic: str, message: dict[str, Any]) -> None:
        if not self._outbox.full():
            self._outbox.put_nowait((topic, message))

    async def _run(self) -> None:
        while not self._channel:
            try:
                self._channel = await self._layer.new_channel()
            except (RedisError, OSError) as error:
                await _pause_after(error)
        await asyncio.gather(self._keep_groups(), self._send_all(), self._receive_all())

    async def _keep_groups(self) -> None:
        joined: set[str] = set()
        while await self._wanted_changed.wait():
            self._wanted_changed.clear()
            try:
                for topic in self._wanted - joined:
                    await self._layer.group_add(topic, self._channel)
                    joined.add(topic)
                for topic in joined - self._wanted:
                    joined.discard(topic)
                    await self._layer.group_discard(topic, self._channel)
            except (RedisError, OSError) as error:
                await _pause_after(error)
                self._wanted_changed.set()

    async def _send_all(self) -> None:
        while True:
            topic, message = await self._outbox.get()
            try:
                await self._layer.group_send(topic, _letter(topic, message, self._channel))
            except (RedisError, OSError) as error:
                await _pause_after(error)

    async def _receive_all(self) -> None:
        while True:
            letter = await self._layer.receive(self._channel)
            if letter["from"] != self._channel:
                self._deliver(letter["topic"], letter["message"])


def send_from_command(topic: str, message: dict[str, Any]) -> None:
    """For a process that serves no sockets."""
    async_to_sync(get_channel_layer().group_send)(topic, _letter(topic, message, ""))


def _letter(topic: str, message: dict[str, Any], sender: str) -> dict[str, Any]:
    return {"type": "news", "topic": topic, "message": message, "from": sender}


async def _pause_after(error: Exception) -> None:
    log.warning("Redis is out of reach: %s", error)
    await asyncio.sleep(RETRY_SECONDS)
