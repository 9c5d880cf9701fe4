import pytest

from quiz.marks.tests.classroom import Classroom


@pytest.fixture
def room(make_user):
    return Classroom(make_user)


@pytest.fixture
def quiz(room):
    return room.worked_example()


@pytest.fixture
def teachers(client, room):
    """A client that is signed in as the teacher."""
    client.force_login(room.teacher)
    return client
