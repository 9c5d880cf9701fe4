"""Whose work is next. People take turns, and nobody has two processes at once."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from refusals import TooMany, gettext_noop

MOST_QUEUED_FOR_A_PERSON = 8

Person = int | None  # All who are not signed in share one turn.


@dataclass(eq=False)
class Order:
    parcel: bytes
    key: bytes = b""  # empty unless its result is to be shared
    outcome: Future[bytes] = field(default_factory=Future)
    begun: bool = False


class Turns:
    def __init__(self) -> None:
        self._queues: dict[Person, deque[Order]] = {}
        self._being_served: set[Person] = set()

    def add(self, person: Person, order: Order) -> None:
        """An order that several people want is in each one's queue, and takes the first turn."""
        queue = self._queues.get(person, deque())
        if order.begun or order in queue:
            return
        if len(queue) >= MOST_QUEUED_FOR_A_PERSON:
            why = gettext_noop("You have asked for many things at once. Wait for them to finish.")
            raise TooMany("too_many", why)
        self._queues.setdefault(person, queue).append(order)

    def begin_next(self) -> tuple[Person, Order] | None:
        for person, queue in self._queues.items():
            if person not in self._being_served:
                order = queue[0]
                order.begun = True
                self._being_served.add(person)
                self._drop(order)
                return person, order
        return None

    def finish(self, person: Person) -> None:
        self._being_served.remove(person)
        if person in self._queues:
            self._queues[person] = self._queues.pop(person)

    def ahead_of(self, order: Order) -> int:
        """About how many must begin or finish before this one can begin."""
        if order.begun:
            return 0
        queues = list(self._queues.values())
        rounds = min(queue.index(order) for queue in queues if order in queue)
        earlier = {each for queue in queues for each in list(queue)[:rounds]}
        this_round = [queue[rounds] for queue in queues if len(queue) > rounds]
        return len(earlier | set(this_round[: this_round.index(order)])) + 1

    def _drop(self, order: Order) -> None:
        for person, queue in list(self._queues.items()):
            if order in queue:
                queue.remove(order)
            if not queue:
                del self._queues[person]
