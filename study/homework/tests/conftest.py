import pytest

from study.homework.tests.desk import Desk


@pytest.fixture
def desk(make_user, monkeypatch):
    monkeypatch.setattr("accounts.ledger.grants.ALLOWANCE", 0)
    return Desk(make_user).stop_the_clock(monkeypatch)
