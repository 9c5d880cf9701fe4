import pytest

from classroom.activities.tests.term import Term


@pytest.fixture
def term(make_user, monkeypatch):
    return Term(make_user, monkeypatch)


@pytest.fixture
def teachers(client, term):
    client.force_login(term.teacher)
    return client
