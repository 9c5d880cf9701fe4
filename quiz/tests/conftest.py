import pytest

from quiz.tests.classroom import Classroom


@pytest.fixture
def room(make_user, monkeypatch):
    return Classroom(make_user, monkeypatch).start()
