import pytest

from config.tests.security.school import School


@pytest.fixture
def school(make_user):
    return School(make_user)
