import pytest
from django.test import Client

from accounts.models import Role
from accounts.services import create_account
from accounts.tests.visiting import HALL, PASSWORD


@pytest.fixture
def ana(db):
    return create_account(username="ana", password=PASSWORD, email="ana@example.org")


@pytest.fixture
def teacher(db):
    return create_account(username="profe", password=PASSWORD, role=Role.TEACHER)


@pytest.fixture
def phone():
    """Makes a new browser, on the address that the whole hall shares."""
    return lambda: Client(REMOTE_ADDR=HALL)
