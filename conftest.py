import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from live import rates
from testing import browser as chromium
from testing import seeded
from testing.server import Site

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

MARKED_BY_FIXTURES = {
    "browser": {"browser"},
    "server": {"start_site", "install", "needs_services"},
    "database": {"db", "transactional_db"},
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks each test by what it uses, before `-m` chooses among them."""
    for item in items:
        for mark, fixtures in MARKED_BY_FIXTURES.items():
            if fixtures.intersection(item.fixturenames):
                item.add_marker(mark)
        if item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(scope="session", autouse=True)
def _flush_past_append_only_triggers():
    """SQLite empties tables with DELETE, which the logs refuse. Migrating sets them again."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def without_triggers(self, statements):
        if self.connection.vendor == "sqlite":
            with self.connection.cursor() as cursor:
                cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
                statements = [f"DROP TRIGGER {name}" for (name,) in cursor.fetchall()] + statements
        flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", without_triggers)
        yield


@pytest.fixture(autouse=True)
def _fresh_rates():
    """Users' ids come round again from test to test."""
    rates.forget_all()


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """Tables dealt in the test's own process get the same cards on every run."""
    for name, stand_in in seeded.stand_ins().items():
        monkeypatch.setattr(name, stand_in)


@pytest.fixture(autouse=True)
def _heavy_work_is_packed(monkeypatch):
    """It runs in the test's own process, but what could not reach another one fails here too."""
    from accounts import heavy
    from accounts.heavy import parcels

    def ask(_person, call, shared):
        return parcels.unpack(parcels.carry_out(parcels.pack(call)))

    monkeypatch.setattr(heavy, "_workshop", SimpleNamespace(is_open=True, ask=ask))


@pytest.fixture
def samples():
    """Outside sample files, for the checks that can use them."""
    folder = Path(os.environ.get("RECREO_SAMPLES", Path(__file__).parent.parent / "shared/samples"))
    if not folder.is_dir():
        pytest.skip("no sample files")
    return folder


@pytest.fixture
def make_user(db):
    from accounts.ledger import services as ledger
    from accounts.ledger.models import Reason
    from accounts.models import User

    def make(name, *, credits=0, **fields):
        user = User.objects.create_user(name, **fields)
        ledger.earn(user=user, amount=credits, reason=Reason.ADJUSTMENT, key=f"test:{user.pk}")
        return user

    return make


@pytest.fixture
def start_site(transactional_db, request):
    """Starts servers, with options of `serve` and environment variables."""
    started = []

    def start(*options, **environment):
        if "browser" in request.fixturenames and "program" not in environment:
            environment.setdefault("DJANGO_SETTINGS_MODULE", "testing.settings_seeded")
        # At its usual priority, heavy work would wait for all the other tests to end.
        started.append(Site(*options, **{"RECREO_HEAVY_NICENESS": "0", **environment}))
        return started[-1].start()

    yield start
    for each in started:
        each.stop()
    for each in started:
        assert "Traceback" not in each.output, each.output


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def browser(monkeypatch):
    from playwright.sync_api import expect, sync_playwright

    # Playwright runs an event loop under the test, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    expect.set_options(timeout=chromium.PATIENCE_MS)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)
        connection.close()


@pytest.fixture
def open_page(site, browser):
    """`open_page(user, size="phone", plain_http=False, **Playwright's context options)`."""
    problems = []

    def open_one(user=None, size="phone", *, plain_http=False, **options):
        url = site.url.replace("127.0.0.1", chromium.PLAIN_HTTP_HOST) if plain_http else site.url
        return chromium.new_page(browser, url, user, size, problems, **options)

    yield open_one
    assert not problems
