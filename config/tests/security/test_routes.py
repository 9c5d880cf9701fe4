import re

import pytest
from django.http import HttpResponse
from django.urls import path

from config.tests.security.routes import Visitor, site_routes
from config.tests.security.school import ROLES

# Written out again, so that a slip in `accounts.access` does not pass its own test.
LETS_IN = {
    "anyone": set(ROLES),
    "signed_in": set(ROLES) - {"nobody"},
    "course_member": {"student", "teacher", "section_teacher", "assistant"},
    "course_staff": {"teacher", "section_teacher", "assistant"},
    "course_marker": {"teacher", "section_teacher"},
    "course_teacher": {"teacher"},
    "teacher": {"teacher", "section_teacher", "other_teacher", "admin"},
    "staff": {"teacher", "section_teacher", "other_teacher", "moderator", "admin"},
    "moderator": {"moderator", "admin"},
    "admin": {"admin"},
}


def without_a_rule(routes):
    return [route.pattern for route in routes if route.rule not in LETS_IN]


def is_turned_away(response):
    to_sign_in = response.get("Location", "").startswith(("/sign-in/?", "/admin/login/"))
    return to_sign_in or response.status_code in (401, 403, 404, 405)


def test_every_route_states_a_rule(db):
    assert without_a_rule(site_routes()) == []
    assert without_a_rule(site_routes([path("new/", lambda _: HttpResponse())])) == ["/new/"]


def test_whatever_names_a_course_is_under_a_courses_rule(db):
    of_courses = [route for route in site_routes() if "course_id>" in route.pattern]

    assert len(of_courses) > 50
    assert [route for route in of_courses if not route.rule.startswith("course_")] == []


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_every_route_as(role, school):
    visitor = Visitor(getattr(school, role))
    dni = school.classmate.national_id.encode()
    faults, opened, dnis_seen = [], 0, 0

    for route in site_routes():
        address = route.address(school)
        for method in route.methods:
            response = visitor.visit(method, address)
            visit = f"{method.upper()} {address}: {response.status_code}"
            opened += response.status_code == 200
            dnis_seen += dni in response.content
            if response.status_code >= 500:
                faults.append(f"{visit} {response.exc_info and response.exc_info[1]!r}")
            elif role not in LETS_IN[route.rule]:
                if response.writes or not is_turned_away(response):
                    faults.append(f"{visit} was let in")
            elif response.status_code == 401:
                faults.append(f"{visit} was kept out")
            if dni in response.content and role != "teacher":
                faults.append(f"{visit} shows a student's DNI")

    assert not faults, "\n".join(faults)
    assert opened > 5
    assert dnis_seen or role != "teacher"


@pytest.mark.slow
def test_for_a_sections_teacher_the_students_of_another_do_not_exist(school):
    visitor = Visitor(school.section_teacher)
    of_people = [r for r in site_routes() if re.search("(place|claim)_id>", r.pattern)]
    own = {"place_id": school.room.places["Ana"].pk}
    faults = []

    for route in of_people:
        foreign = route.address(school)
        missing = route.address(school, place_id=999_999, claim_id=999_999)
        for method in route.methods:
            got, usual = visitor.visit(method, foreign), visitor.visit(method, missing)
            if got.writes or got.status_code != usual.status_code or got.status_code == 200:
                faults.append(f"{method.upper()} {foreign}: {got.status_code}")

    assert not faults, "\n".join(faults)
    assert any(visitor.visit("get", r.address(school, **own)).status_code == 200 for r in of_people)


@pytest.mark.slow
def test_in_a_teachers_own_course_the_things_of_another_do_not_exist(school):
    visitor = Visitor(school.other_teacher)
    own = {"course_id": school.other_course.pk}
    faults = []

    for route in site_routes():
        things = re.findall(r"(\w+_id)>", route.pattern)
        if "course_id" in things and len(things) > 1:
            foreign = route.address(school, **own)
            missing = route.address(school, **dict.fromkeys(things, 999_999) | own)
            for method in route.methods:
                got, usual = visitor.visit(method, foreign), visitor.visit(method, missing)
                if got.writes or got.status_code != usual.status_code or got.status_code == 200:
                    faults.append(f"{method.upper()} {foreign}: {got.status_code}")

    assert not faults, "\n".join(faults)
