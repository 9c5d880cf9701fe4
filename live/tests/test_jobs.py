import logging
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from live import jobs

done = []


@task
def note(text):
    done.append(text)


@task
def fail():
    done.append("tried")
    raise OSError("ana@example.org was refused")


@pytest.fixture(autouse=True)
def _nothing_done(db):
    done.clear()


def test_a_job_is_done_once_and_leaves_nothing_behind():
    note.enqueue("hello")

    jobs.hurry()
    jobs.hurry()

    assert done == ["hello"]
    assert not DBTaskResult.objects.exists()


def test_a_job_goes_back_with_its_transaction():
    with transaction.atomic():
        note.enqueue("never")
        transaction.set_rollback(True)

    jobs.hurry()

    assert done == []


def test_a_failing_job_is_tried_again_later_and_at_last_given_up(caplog):
    fail.enqueue()
    jobs.hurry()
    jobs.hurry()
    assert done == ["tried"]

    for _ in range(20):
        DBTaskResult.objects.update(run_after=timezone.now())
        jobs.hurry()

    assert len(done) == len(jobs.WAITS_BEFORE_RETRYING) + 1
    assert DBTaskResult.objects.failed().get().exception_class_path == "OSError"
    assert caplog.records[-1].levelno == logging.ERROR
    assert "ana@" not in caplog.text


def test_a_running_job_is_taken_over_only_when_its_worker_has_gone_quiet():
    note.enqueue("hello")
    DBTaskResult.objects.get().claim("another")
    long_ago = timezone.now() - jobs.ABANDONED - timedelta(seconds=1)

    DBTaskResult.objects.update(started_at=long_ago)
    jobs._renew("another")
    jobs.hurry()
    assert done == []

    DBTaskResult.objects.update(started_at=long_ago)
    jobs._renew("somebody else")
    jobs.hurry()
    assert done == ["hello"]
