"""Monday's class does not give away Tuesday's terms."""

import pytest
from django.test import Client

from accounts.courses.services import courses, posts
from accounts.courses.tests.classroom import url
from accounts.courses.tests.test_api import caller
from classroom.terms import queries, services
from refusals import Refused
from study.practice import queries as progress
from study.practice import services as practice


class School:
    """Ana is Monday's, Bea is Tuesday's, and Cai is in no section. Luis teaches Monday."""

    def __init__(self, make_user):
        self.teacher = make_user("marta", role="teacher")
        course = self.course = courses.create(teacher=self.teacher, name="Science")
        self.monday, self.tuesday = (course.sections.create(name=n) for n in ("Monday", "Tuesday"))
        self.students = [make_user(name) for name in ("ana", "bea", "cai")]
        for user, section in zip(self.students, (self.monday, self.tuesday, None), strict=True):
            course.places.create(name=user.username, user=user, section=section)
        self.topic = course.topics.create(name="Space")
        self.term = self.topic.terms.create(text="Comet", description="Ice with a tail.")
        self.luis = make_user("luis", role="teacher")
        own = {"username": "luis", "role": "teacher", "sections": [self.monday]}
        posts.appoint(course=course, teacher=self.teacher, **own)
        self.at = f"/api/v1/courses/{course.pk}"

    def switch(self, user, is_open, section=None):
        desk, address = Client(), url("terms:topic_gate", self.course, self.topic)
        desk.force_login(user)
        query = f"?section={section.pk}" if section else ""
        return desk.post(address + query, {"open": "yes" if is_open else "no"})

    def open_to(self):
        return [u.username for u in self.students if queries.topics_open_to(u, self.course)]


@pytest.fixture
def school(make_user):
    return School(make_user)


def test_the_switches(school):
    steps = [
        (True, school.monday, ["ana"]),
        (True, school.monday, ["ana"]),
        (True, school.tuesday, ["ana", "bea"]),
        (True, None, ["ana", "bea", "cai"]),
        (False, school.monday, ["bea"]),
        (False, None, []),
    ]
    for is_open, section, expected in steps:
        school.switch(school.teacher, is_open, section)
        assert school.open_to() == expected


def test_all_that_is_behind_the_gate_follows_it(school, client):
    ana, bea, _cai = school.students
    course = school.course
    school.switch(school.teacher, True, school.monday)

    for user, may in ((ana, True), (bea, False)):
        client.force_login(user)
        assert ("Comet" in client.get(url("terms:list", course)).text) == may
        assert ("Comet" in client.get(f"{school.at}/terms/").text) == may
        assert (client.get(f"{school.at}/terms/cards/").status_code == 200) == may
        assert progress.progress(user, course).terms == may
    assert caller(ana).get(f"{school.at}/topics/").json() == [
        {"id": school.topic.pk, "name": "Space", "is_open": True}
    ]
    assert practice.ask(user=ana, course=course, from_clues=False).term == school.term
    with pytest.raises(Refused, match="nothing_to_practise"):
        practice.ask(user=bea, course=course, from_clues=False)

    course.places.update(section=school.tuesday)
    assert progress.latest_question(ana, course) is None


def test_a_sections_teacher_has_only_its_switches(school):
    at = f"{school.at}/topics/{school.topic.pk}/"
    school.switch(school.luis, True)
    school.switch(school.luis, True, school.tuesday)
    for sent in ({"is_open": True}, {"name": "Mine"}, {"open_for": ["Tuesday"]}):
        assert caller(school.luis).patch(at, sent).status_code in (400, 403)
    assert caller(school.luis).delete(at).status_code == 403
    assert school.open_to() == []

    caller(school.teacher).patch(at, {"open_for": ["Tuesday"]})
    assert caller(school.luis).patch(at, {"open_for": ["Monday"]}).json()["open_for"] == ["Monday"]
    assert school.open_to() == ["ana", "bea"]
    school.switch(school.luis, False, school.monday)
    assert school.open_to() == ["bea"]


def test_the_switch_of_a_section_that_has_gone_opens_nothing(school):
    school.course.sections.filter(pk=school.monday.pk).delete()

    assert school.switch(school.teacher, True, school.monday).status_code == 404
    assert school.open_to() == []


def test_a_topic_that_is_emptied_is_closed_to_every_section(school):
    school.switch(school.teacher, True, school.monday)

    services.remove_topic(topic=school.topic, teacher=school.teacher)

    assert school.open_to() == []
