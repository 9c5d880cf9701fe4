import pytest

from polls.tests.room import Room


@pytest.fixture
def room(make_user, monkeypatch):
    return Room(make_user).keep_time(monkeypatch)
