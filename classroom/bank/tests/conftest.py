import pytest

from accounts.courses.services import courses
from classroom.bank import services
from classroom.bank.tests.examples import EIGHT


@pytest.fixture
def teacher(make_user):
    return make_user("marta", role="teacher")


@pytest.fixture
def course(teacher):
    return courses.create(teacher=teacher, name="Science")


@pytest.fixture
def add(course, teacher):
    def add_them(*contents, topic="1"):
        drafts = [services.Draft(content, topic) for content in contents]
        return services.add(course=course, teacher=teacher, drafts=drafts)

    return add_them


@pytest.fixture
def eight(add):
    return dict(zip(EIGHT, add(*EIGHT.values()), strict=True))


@pytest.fixture
def student(course, make_user):
    user = make_user("ana")
    course.places.create(name="Ana", national_id="00000010X", user=user)
    return user


@pytest.fixture
def desk(client, teacher):
    client.force_login(teacher)
    return client
