import pytest
from django.test import Client

from accounts import personal_data
from accounts.courses.models import Claim, Course, Place, Slip, Upload
from accounts.courses.services import awards, courses
from accounts.courses.tests.classroom import (
    ANA,
    BRUNO,
    CARLA,
    ROSTER_CSV,
    claim,
    join,
    place,
    url,
    user_of,
)
from accounts.ledger.queries import balance
from refusals import Refused


def test_a_course_has_several_teachers_and_never_none(course, teacher, desk, make_user):
    luis, his_desk = make_user("luis", role="teacher"), Client()
    his_desk.force_login(luis)
    assert his_desk.get(url("roster", course)).status_code == 404

    desk.post(url("add_teacher", course), {"username": "Luis"})
    his_desk.post(url("remove_teacher", course, teacher))

    assert desk.get(url("roster", course)).status_code == 404
    assert his_desk.post(url("remove_teacher", course, luis)).status_code == 409
    assert list(course.teachers.all()) == [luis]


@pytest.mark.parametrize("role", ["student", "moderator"])
def test_only_a_teacher_can_be_added_as_one(course, teacher, make_user, role):
    make_user("pat", role=role)

    with pytest.raises(Refused, match="no_such_teacher"):
        courses.add_teacher(course=course, teacher=teacher, username="pat")


def test_a_place_of_another_course_is_out_of_reach(course, make_user):
    luis, his_desk = make_user("luis", role="teacher"), Client()
    his_desk.force_login(luis)
    his = courses.create(teacher=luis, name="Optics")
    claim(course, BRUNO)

    for action in ("place", "move", "release", "slip", "unlock", "award_place", "remove_place"):
        assert his_desk.post(url(action, his, place(course, ANA))).status_code == 404
    assert his_desk.post(url("settle", his), {"approve": Claim.objects.get().pk}).status_code == 409


def test_an_award_pays_those_chosen_once_and_within_the_days_cap(course, desk):
    ana, bruno = user_of(join(course, ANA)), user_of(join(course, BRUNO))
    start = balance(ana)

    for _ in range(2):
        desk.post(url("award", course), {"group": 0, "amount": 30, "key": "k", "reason": "Lab"})
    assert (balance(ana), balance(bruno)) == (start + 30, start)
    assert course.acts.get(action="course.award").reason == "Lab"

    for key in "abc":
        sent = {"amount": awards.LARGEST_AWARD, "key": key}
        desk.post(url("award_place", course, place(course, BRUNO)), sent)
    assert (balance(ana), balance(bruno)) == (start + 30, start + awards.MOST_IN_A_DAY)


@pytest.mark.parametrize("amount", [0, -10, 1.5, 1001, "1e30", ""])
def test_a_bad_award_moves_nothing(course, desk, amount):
    ana = user_of(join(course, ANA))
    start = balance(ana)

    page = desk.post(url("award", course), {"amount": amount, "key": "k"})

    assert page.context["form"].errors["amount"]
    assert balance(ana) == start


def test_an_archived_course_is_still_read_by_its_students(course, desk):
    phone = join(course, ANA)
    desk.post(url("archive", course), {"archived": "yes"})

    assert phone.get("/").context["archived"] == [course]
    assert phone.get(url("course", course)).status_code == 200


def test_erasing_takes_every_id_and_leaves_the_accounts(course, desk):
    ana = user_of(join(course, ANA))
    credits = balance(ana)
    claim(course, CARLA)
    desk.post(url("slips", course))
    desk.post(url("import", course), {"text": ROSTER_CSV})

    assert desk.post(url("erase", course), {"name": "Redes"}).status_code == 409
    assert course.places.count() == 4
    desk.post(url("erase", course), {"name": course.name})

    assert not any(model.objects.exists() for model in (Course, Place, Claim, Slip, Upload))
    assert balance(ana) == credits > 0


def test_a_student_who_deletes_their_account_leaves_the_place_to_the_teacher(course):
    ana = user_of(join(course, ANA))
    assert personal_data.export(ana)["courses"]["places"][0]["national_id"] == ANA

    personal_data.delete_account(ana)

    assert place(course, ANA).user is None


def test_a_course_is_not_left_without_a_teacher(course, teacher):
    with pytest.raises(Refused, match="only_teacher"):
        personal_data.delete_account(teacher)
