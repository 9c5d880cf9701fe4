"""Carries news of a change from the transaction that made it to every process's listeners.

A message only says that something changed, and Redis may lose it. Whoever must not miss a change
also checks the database now and then.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction

from live.relay import Relay, send_from_command

Message = dict[str, Any]
# Gets the message and, only in the process that made the change, what came attached to it.
Listener = Callable[[Message, Any], None]

log = logging.getLogger(__name__)


def table_topic(table_id: int) -> str:
    return f"table.{table_id}"


def user_topic(user_id: int) -> str:
    return f"user.{user_id}"


def page_topic(name: str) -> str:
    return f"page.{name}"


class Hub:
    """One for each serving process. Only its event loop touches it."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._listeners: dict[str, dict[Listener, None]] = {}
        self._relay = Relay(self.deliver) if settings.REDIS_URL else None

    def subscribe(self, topic: str, listener: Listener) -> None:
        if topic not in self._listeners and self._relay:
            self._relay.follow(topic)
        self._listeners.setdefault(topic, {})[listener] = None

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, {})
        listeners.pop(listener, None)
        if not listeners and self._listeners.pop(topic, None) is not None and self._relay:
            self._relay.drop(topic)

    def announce(self, topic: str, message: Message, attachment: Any) -> None:
        if self._relay:
            self._relay.send(topic, message)
        self.deliver(topic, message, attachment)

    def deliver(self, topic: str, message: Message, attachment: Any = None) -> None:
        for listener in list(self._listeners.get(topic, ())):
            try:
                listener(message, attachment)
            except Exception:
                log.exception("A listener of %s failed", topic)


_hub: Hub | None = None


def current() -> Hub:
    """The running event loop's hub."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def publish(topic: str, message: Message, attachment: Any = None) -> None:
    """Tells the topic's listeners once the transaction commits. Not for the loop's own thread."""

    def send() -> None:
        if _hub is not None and not _hub.loop.is_closed():
            _hub.loop.call_soon_threadsafe(_hub.announce, topic, message, attachment)
        elif settings.REDIS_URL:
            send_from_command(topic, message)

    transaction.on_commit(send, robust=True)


def tell_this_process(topic: str, attachment: Any) -> None:
    def send() -> None:
        if _hub is not None and not _hub.loop.is_closed():
            _hub.loop.call_soon_threadsafe(_hub.deliver, topic, {}, attachment)

    transaction.on_commit(send)


def nudge(name: str) -> None:
    """Has open pages fetch their `data-live="name"` parts again. A nudge carries no data."""
    publish(page_topic(name), {"name": name})


def recheck_access(user_id: int) -> None:
    """Has the user's open sockets check that they are still signed in and still allowed."""
    publish(user_topic(user_id), {"about": "access"})
