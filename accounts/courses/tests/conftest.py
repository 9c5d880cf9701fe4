import pytest

from accounts.courses.services import courses
from accounts.courses.tests.classroom import ROSTER_CSV, import_roster


@pytest.fixture
def teacher(make_user):
    return make_user("marta", role="teacher")


@pytest.fixture
def course(teacher):
    made = courses.create(teacher=teacher, name="Redes 2ºB / mañana")
    import_roster(made, teacher, ROSTER_CSV)
    return made


@pytest.fixture
def desk(client, teacher):
    """The teacher's browser."""
    client.force_login(teacher)
    return client
