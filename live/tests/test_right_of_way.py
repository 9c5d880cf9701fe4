from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext

import pytest
from django.db import connection, transaction

from live import right_of_way

PATIENCE = 30


def page(inside=nullcontext):
    try:
        with right_of_way.given(), inside(), connection.cursor() as cursor:
            cursor.execute("SELECT 1")
            return cursor.fetchone()
    finally:
        connection.close()


@pytest.fixture
def thread(transactional_db, monkeypatch):
    monkeypatch.setattr(right_of_way, "PATIENCE_SECONDS", 2 * PATIENCE)
    with ThreadPoolExecutor(1) as pool:
        yield pool


def test_a_page_waits_until_the_hall_has_moved(thread):
    with right_of_way.taken():
        with right_of_way.taken():
            loading = thread.submit(page)
        assert not wait([loading], timeout=0.2).done

    assert loading.result(PATIENCE) == (1,)
    assert right_of_way.class_is_on()


def test_a_page_that_may_hold_a_lock_goes_on(thread):
    with right_of_way.taken():
        assert thread.submit(page, transaction.atomic).result(PATIENCE) == (1,)


def test_a_page_does_not_wait_for_ever(thread, monkeypatch):
    monkeypatch.setattr(right_of_way, "PATIENCE_SECONDS", 0.05)
    with right_of_way.taken():
        assert thread.submit(page).result(PATIENCE) == (1,)
