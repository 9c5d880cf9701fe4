import pytest
from django.test import Client
from django.utils import timezone

from accounts import signing_in
from accounts.courses.models import Slip
from accounts.courses.services import claims, courses, slips
from accounts.courses.tests.classroom import (
    ANA,
    BRUNO,
    PASSWORD,
    claim,
    import_roster,
    join,
    place,
    url,
    user_of,
)
from accounts.models import Registration, SiteSettings, User
from refusals import Forbidden

NEW_PASSWORD = "something quite new"


def use(code, phone=None):
    phone = phone or Client()
    phone.page = phone.post(f"/join/slip/{code}/", {"password": NEW_PASSWORD})
    return phone


def test_a_slip_gives_its_place_once_even_when_all_else_is_closed(course, teacher, desk):
    SiteSettings(pk=1, registration=Registration.CLOSED).save()
    courses.change(course=course, teacher=teacher, enrolment_open=False)
    sheet = desk.post(url("slips", course), follow=True)
    code = place(course, ANA).slip.code
    assert code in sheet.content.decode()
    assert ANA not in sheet.content.decode()

    assert Client().post(url("join"), {"code": code.lower()}).url == f"/join/slip/{code}/"
    assert user_of(use(code)) == place(course, ANA).user is not None
    assert use(code).page.status_code == 404


def test_printing_again_keeps_the_slips_that_were_handed_out(course, desk):
    join(course, BRUNO)
    desk.post(url("slips", course))
    first = [slip.code for slip in slips.valid(course)]
    desk.post(url("slips", course))

    assert [slip.code for slip in slips.valid(course)] == first
    assert len(first) == 3


def test_a_slip_joins_an_existing_account_and_settles_rival_claims(course, teacher, make_user):
    claim(course, ANA)
    phone = Client()
    phone.force_login(make_user("ana"))

    phone.post(f"/join/slip/{slips.issue(place=place(course, ANA), teacher=teacher).code}/")

    assert place(course, ANA).user.username == "ana"
    assert course.claims.get().turned_down


@pytest.mark.parametrize("ending", ["expired", "cancelled", "claimed", "removed"])
def test_a_slip_stops_working(course, teacher, desk, ending):
    code = slips.issue(place=place(course, ANA), teacher=teacher).code
    {
        "expired": lambda: Slip.objects.update(expires_at=timezone.now()),
        "cancelled": lambda: desk.post(url("slips", course), {"cancel": ""}),
        "claimed": lambda: join(course, ANA),
        "removed": lambda: desk.post(url("remove_place", course, place(course, ANA))),
    }[ending]()

    assert use(code).page.status_code == 404


def test_a_weak_password_does_not_use_the_slip_up(course, teacher):
    code = slips.issue(place=place(course, ANA), teacher=teacher).code
    Client().post(f"/join/slip/{code}/", {"password": "1234"})

    assert user_of(use(code))


def test_a_reset_changes_the_password_when_it_is_used_and_ends_old_sessions(course, teacher):
    old_phone = join(course, ANA)
    ana = user_of(old_phone)
    code = slips.issue(place=place(course, ANA), teacher=teacher).code
    assert User.objects.get(pk=ana.pk).check_password(PASSWORD)

    assert user_of(use(code)) == ana
    assert User.objects.get(pk=ana.pk).check_password(NEW_PASSWORD)
    assert old_phone.get(url("course", course)).status_code == 302


def promote(course, user, make_user):
    User.objects.filter(pk=user.pk).update(role="moderator")


def enrol_elsewhere(course, user, make_user):
    colleague = make_user("luis", role="teacher")
    other = courses.create(teacher=colleague, name="Optics")
    import_roster(other, colleague, f"DNI,Name\n{ANA},Ana Abad\n")
    assert user_of(claim(other, ANA)) == user


@pytest.mark.parametrize("outgrow", [promote, enrol_elsewhere])
def test_a_reset_never_reaches_an_account_that_has_outgrown_the_course(
    course, teacher, desk, make_user, outgrow
):
    ana = user_of(join(course, ANA))
    earlier = slips.issue(place=place(course, ANA), teacher=teacher).code
    outgrow(course, ana, make_user)

    with pytest.raises(Forbidden):
        slips.issue(place=place(course, ANA), teacher=teacher)
    assert desk.get(url("slip", course, place(course, ANA))).status_code == 302
    assert user_of(use(earlier)) is None
    assert User.objects.get(pk=ana.pk).check_password(PASSWORD)


@pytest.mark.parametrize("role", ["teacher", "moderator", "admin"])
def test_a_reset_never_reaches_a_staff_account(course, teacher, make_user, role):
    phone = Client()
    phone.force_login(make_user("ana", role=role))
    claim(course, ANA, phone=phone)
    assert claims.approve_all(course=course, teacher=teacher) == 1

    with pytest.raises(Forbidden):
        slips.issue(place=place(course, ANA), teacher=teacher)


def test_the_teacher_unlocks_a_student_whose_name_a_rival_has_tried(course, desk):
    ana = user_of(join(course, ANA))
    for _ in range(signing_in.WRONG_BY_STRANGERS.times):
        Client().post(url("accounts:sign_in"), {"username": ana.username, "password": "a guess"})
    assert desk.get(url("place", course, place(course, ANA))).context["is_locked"]

    desk.post(url("unlock", course, place(course, ANA)))

    assert not signing_in.is_locked(ana)
