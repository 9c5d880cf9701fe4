"""Answers many sockets' questions with one visit to the database."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from live import tasks
from live.database import Lane

LARGEST_BATCH = 200

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Batches(Generic[Question, Answer]):
    """Whatever is asked while one batch is being answered goes into the next."""

    def __init__(self, lane: Lane, answer_all: Callable[[list[Question]], list[Answer]]) -> None:
        self._lane = lane
        self._answer_all = answer_all
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._working: asyncio.Future[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._working is None or self._working.done():
            self._working = tasks.spawn(self._work())
        return answer

    async def _work(self) -> None:
        while batch := self._waiting[:LARGEST_BATCH]:
            del self._waiting[:LARGEST_BATCH]
            answers = self._lane.run(self._answer_all, [question for question, _ in batch])
            await asyncio.wait([answers])
            for place, (_, awaited) in enumerate(batch):
                if awaited.cancelled():
                    continue
                if error := answers.exception():
                    awaited.set_exception(error)
                else:
                    awaited.set_result(answers.result()[place])
