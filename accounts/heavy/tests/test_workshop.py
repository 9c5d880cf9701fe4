"""Real processes, asked from threads as a server's requests ask them."""

import asyncio
import os
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.utils import translation

from accounts import heavy, personal_data
from accounts.courses.roster_file import read_roster
from accounts.heavy import workshop
from accounts.models import User
from documents.tabular import AmbiguousColumns
from live import hub
from refusals import Forbidden, Refused

pytestmark = pytest.mark.slow

ANA, BEA = User(pk=1), User(pk=2)


@pytest.fixture(autouse=True)
def serving(settings, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    monkeypatch.setattr(hub, "_hub", None)
    monkeypatch.setattr(heavy, "_workshop", None)
    settings.HEAVY_NICENESS = 1
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    async def start():
        heavy.start(hub.current())

    asyncio.run_coroutine_threadsafe(start(), loop).result()
    yield loop
    monkeypatch.setattr(workshop, "IDLE_SECONDS", -1)
    heavy._workshop._tidy()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def luck(_name):
    time.sleep(0.3)
    return secrets.token_hex()


def refuse():
    raise Forbidden("no", "Not %(who)s.", who="you")


def spin():
    while True:
        pass


def hoard():
    kept = b"x" * 400 * 2**20
    time.sleep(60)
    return len(kept)


def wait_for(path):
    path.with_suffix(".begun").touch()
    while not path.exists():
        time.sleep(0.02)


def test_work_runs_elsewhere_at_low_priority_and_answers_as_it_would_here():
    worker = psutil.Process(heavy.run(ANA, os.getpid))
    assert worker.pid != os.getpid()
    assert worker.nice() == min(19, psutil.Process().nice() + 1)

    with translation.override("fr"):
        assert heavy.run(ANA, translation.get_language) == "fr"
    with pytest.raises(Forbidden) as refused:
        heavy.run(ANA, refuse)
    assert (refused.value.code, refused.value.details) == ("no", {"who": "you"})
    with pytest.raises(AmbiguousColumns) as doubt:
        heavy.run(ANA, read_roster, b"x,y\n1,2\n3,4", "list.csv")
    assert doubt.value.width == 2
    with pytest.raises(ZeroDivisionError):
        heavy.run(ANA, divmod, 1, 0)


def test_forty_who_ask_together_share_one_result_until_somebody_is_erased(
    transactional_db, make_user, serving
):
    with ThreadPoolExecutor(40) as threads:
        [shared] = set(threads.map(lambda n: heavy.cached(User(pk=n), luck, "cards"), range(40)))

    assert heavy.cached(ANA, luck, "cards") == shared
    assert heavy.cached(ANA, luck, "other cards") != shared
    assert heavy.run(ANA, luck, "cards") != shared
    with translation.override("es"):
        assert heavy.cached(ANA, luck, "cards") != shared

    personal_data.delete_account(make_user("gone"))
    asyncio.run_coroutine_threadsafe(asyncio.sleep(0), serving).result()
    assert heavy.cached(ANA, luck, "cards") != shared


def test_work_past_a_limit_is_refused_and_the_next_is_done(settings):
    settings.HEAVY_MEGABYTES = 300
    with pytest.raises(Refused, match="too_much_memory"):
        heavy.run(ANA, hoard)
    settings.HEAVY_SECONDS = 1
    with pytest.raises(Refused, match="too_much_time"):
        heavy.run(ANA, spin)
    with pytest.raises(Refused, match="interrupted"):
        heavy.run(ANA, os._exit, 1)

    assert heavy.run(ANA, abs, -1) == 1


def test_one_persons_backlog_keeps_nobody_else_waiting_and_they_are_told_of_it(tmp_path, serving):
    told = []
    listen = (hub.user_topic(ANA.pk), lambda news, _: told.append(news["ahead"]))
    serving.call_soon_threadsafe(heavy._workshop.hub.subscribe, *listen)
    with ThreadPoolExecutor(3) as threads:
        backlog = [threads.submit(heavy.run, ANA, wait_for, tmp_path / "go") for _ in range(3)]
        try:
            while not (tmp_path / "go.begun").exists() or not {0, 1, 2} <= set(told):
                time.sleep(0.02)
            assert heavy.run(BEA, abs, -2) == 2
            assert not any(each.done() for each in backlog)
        finally:
            (tmp_path / "go").touch()
