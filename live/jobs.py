"""Runs the tasks that are queued in the database, which survive a restart.

The library's own worker neither retries a task nor takes back one whose process died, and it takes
SQLite's write lock each time that it looks. So each serving process has this one, on a thread.
"""

import asyncio
import logging
import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django_tasks import TaskContext, TaskResultStatus
from django_tasks_db.models import DBTaskResult

from live import database, tasks

LOOK_SECONDS = 3
# A running job's `started_at` is renewed at each look. One left this long has lost its process.
ABANDONED = timedelta(seconds=15)
WAITS_BEFORE_RETRYING = [timedelta(seconds=each) for each in (5, 30, 120, 600, 3600, 6 * 3600)]
FAILURES_KEPT = timedelta(days=30)

log = logging.getLogger(__name__)

_worker: "Worker | None" = None


def start() -> None:
    """Call on the serving loop."""
    global _worker
    _worker = Worker()


def hurry() -> None:
    """Has what is queued done now, not at the next look. Outside a server, the caller does it."""
    if _worker is None or _worker.loop.is_closed():
        run_due(secrets.token_hex(8))
    else:
        _worker.loop.call_soon_threadsafe(_worker.begin)


class Worker:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._name = secrets.token_hex(8)
        self._lane = database.Lane("jobs", 1)
        self._running: asyncio.Future[None] | None = None
        tasks.spawn(self._keep_looking())

    def begin(self) -> None:
        if self._running is None or self._running.done():
            self._running = self._lane.run(run_due, self._name)
            self._running.add_done_callback(_note_failure)

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if self._running and not self._running.done():
                database.reads.run(_renew, self._name).add_done_callback(_note_failure)
            self.begin()


def run_due(worker: str) -> None:
    while job := _claim(worker):
        try:
            result: Any = job.task_result  # The backend's own subclass is typed apart.
            context = [TaskContext(task_result=result)] if job.task.takes_context else []
            job.task.call(*context, *job.args_kwargs["args"], **job.args_kwargs["kwargs"])
        except Exception as error:
            # Only its kind: the text of a mail server's refusal names the recipient.
            _retry_later(job, type(error).__name__)
        else:
            job.delete()


def forget_old_failures() -> None:
    DBTaskResult.objects.failed().filter(finished_at__lt=timezone.now() - FAILURES_KEPT).delete()


def _claim(worker: str) -> DBTaskResult | None:
    jobs = DBTaskResult.objects
    due = jobs.ready() | jobs.running().filter(started_at__lt=timezone.now() - ABANDONED)
    while due.exists():
        with transaction.atomic():
            if (job := due.get_locked()) is None:
                break
            if len(job.worker_ids) <= len(WAITS_BEFORE_RETRYING):
                job.claim(worker)
                return job
            _retry_later(job, "Interrupted")
    return None


def _renew(worker: str) -> None:
    for job in DBTaskResult.objects.running():
        if job.worker_ids[-1] == worker:
            DBTaskResult.objects.running().filter(pk=job.pk).update(started_at=timezone.now())


def _retry_later(job: DBTaskResult, cause: str) -> None:
    tries, row = len(job.worker_ids), DBTaskResult.objects.filter(pk=job.pk)
    if tries <= len(WAITS_BEFORE_RETRYING):
        log.warning("%s failed with %s, and will be tried again", job.task_path, cause)
        run_after = timezone.now() + WAITS_BEFORE_RETRYING[tries - 1]
        row.update(status=TaskResultStatus.READY, run_after=run_after)
    else:
        log.error("%s failed with %s, for the last time", job.task_path, cause)
        row.update(
            status=TaskResultStatus.FAILED, finished_at=timezone.now(), exception_class_path=cause
        )


def _note_failure(work: asyncio.Future[None]) -> None:
    if not work.cancelled() and (error := work.exception()):
        log.warning("Jobs are waiting for the database: %s", error)
