import secrets

import pytest

from live import clock
from tables import engine, frames, services, snapshots
from tables.game import games
from tables.snapshots import Viewer
from testing.highest.game import Highest

# Importing it has registered it, and the other apps' tests must not find it.
del games["highest"]


@pytest.fixture(autouse=True)
def _highest(monkeypatch):
    monkeypatch.setitem(games, "highest", Highest())


@pytest.fixture
def site(start_site):
    return start_site(DJANGO_SETTINGS_MODULE="testing.settings_with_highest")


@pytest.fixture
def ana(make_user):
    return make_user("ana", credits=100)


@pytest.fixture
def bea(make_user):
    return make_user("bea", credits=100)


class Played:
    """A table, as a test tells its story."""

    def __init__(self, table, monkeypatch):
        self.pk = table.pk
        self._monkeypatch = monkeypatch

    def act(self, user, kind, **fields):
        return engine.act(self.pk, user, {"id": secrets.token_hex(6), "type": kind, **fields})

    def seen_by(self, user):
        return frames.as_dict(self.now, Viewer(user.pk))

    @property
    def now(self):
        return snapshots.load(self.pk)

    def wait(self, seconds):
        later = clock.now() + seconds * 1000
        self._monkeypatch.setattr(clock, "now", lambda: later)
        engine.run(self.pk, [engine.Wake()])


@pytest.fixture
def open_table(monkeypatch):
    def open_one(host, *others, start=True, visibility=None, course=None, **options):
        table = services.open_table(
            game="highest", host=host, options=options, visibility=visibility, course=course
        )
        played = Played(table, monkeypatch)
        for other in others:
            played.act(other, "join")
        if others and start:
            played.act(host, "start")
        return played

    return open_one
