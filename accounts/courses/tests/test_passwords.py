import re

import pytest
from django.db import connection
from django.test import Client

from accounts import first_admin, invitations, recovery, services
from accounts.courses.services import claims, courses, places, slips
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
from accounts.courses.tests.test_slips import NEW_PASSWORD, enrol_elsewhere, use
from accounts.models import Invitation, User
from accounts.passwords import Argon2idHasher
from live import jobs
from refusals import Malformed


def join_with_own_account(course, teacher, **fields):
    phone = Client()
    phone.force_login(services.create_account(username="ana", password=PASSWORD, **fields))
    claim(course, ANA, phone=phone)
    claims.approve_all(course=course, teacher=teacher)
    return user_of(phone)


@pytest.fixture
def ask_by_mail(settings, mailoutbox, django_capture_on_commit_callbacks):
    """Gives the links that reach the address."""
    settings.SENDS_MAIL = True

    def ask(address):
        mailoutbox.clear()
        with django_capture_on_commit_callbacks(execute=True):
            Client().post(url("accounts:forgot"), {"email": address})
        jobs.run_due("test")
        assert all(mail.to == [address.lower()] for mail in mailoutbox)
        return [link for mail in mailoutbox for link in re.findall(r"/reset/\S+", mail.body)]

    return ask


def test_the_teacher_resets_an_account_that_the_student_made(course, teacher):
    ana = join_with_own_account(course, teacher)

    assert user_of(use(slips.issue(place=place(course, ANA), teacher=teacher).code)) == ana


def test_a_claim_that_was_turned_down_elsewhere_stops_no_reset(course, teacher, desk, make_user):
    ana = user_of(join(course, ANA))
    enrol_elsewhere(course, ana, make_user)
    assert "place in another teacher" in desk.get(url("place", course, place(course, ANA))).text

    ana.claims.update(turned_down=True)

    assert "Reset the password" in desk.get(url("place", course, place(course, ANA))).text


def test_an_account_with_its_own_way_back_is_left_to_it(course, teacher, desk, ask_by_mail):
    join_with_own_account(course, teacher, email="own@example.org")

    assert "They can have a link" in desk.get(url("place", course, place(course, ANA))).text
    assert ask_by_mail("ana@example.org") == []
    assert len(ask_by_mail("own@example.org")) == 1


def test_the_rosters_address_resets_its_holder_and_no_claimant(course, ask_by_mail):
    ana = user_of(join(course, ANA))
    claim(course, BRUNO)

    [link] = ask_by_mail("Ana@Example.org")
    Client().post(link, {"password": NEW_PASSWORD})

    assert User.objects.get(pk=ana.pk).check_password(NEW_PASSWORD)
    assert ask_by_mail("bruno@example.org") == []


def test_an_address_that_one_teacher_typed_opens_no_other_teachers_student(
    course, teacher, make_user, ask_by_mail
):
    join(course, ANA)
    colleague = make_user("luis", role="teacher")
    other = courses.create(teacher=colleague, name="Optics")
    import_roster(other, colleague, f"DNI,Name,E-mail\n{ANA},Ana Abad,ana@example.org\n")
    join(other, ANA)
    assert len(ask_by_mail("ana@example.org")) == 1

    places.change(place=place(course, ANA), teacher=teacher, email="marta@example.org")

    assert ask_by_mail("marta@example.org") == []


@pytest.mark.parametrize("password", [ANA, "00.000.010-x", "00000010", "DNI 00000010X"])
def test_a_dni_is_nobodys_password(course, password):
    assert "cannot be a DNI" in claim(course, "ana@example.org", password).page.text
    with pytest.raises(Malformed, match="weak_password"):
        services.create_account(username="ana", password=password)


@pytest.mark.parametrize("password", ["pab-765432", "Dora@example.org"])
def test_nor_is_anything_else_that_its_owner_signs_in_with(course, teacher, password):
    import_roster(course, teacher, "DNI,Name,E-mail\nPAB765432,Dora Díez,dora@example.org\n")
    slip = slips.issue(place=place(course, "PAB765432"), teacher=teacher)

    assert "cannot be your ID" in claim(course, password, password).page.text
    with pytest.raises(Malformed, match="weak_password"):
        slips.redeem(slip=slip, user=None, password=password)
    dora = slips.redeem(slip=slip, user=None, password=PASSWORD)
    with pytest.raises(Malformed, match="weak_password"):
        services.set_password(user=dora, password=password)


def test_no_password_is_hashed_inside_a_transaction(course, teacher, monkeypatch):
    outside, depths, encode = len(connection.atomic_blocks), [], Argon2idHasher.encode

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks))
        return encode(*arguments)

    monkeypatch.setattr(Argon2idHasher, "encode", watched)
    admin = first_admin.create(username="root", display_name="", password=PASSWORD)
    invitation = invitations.issue(admin=admin, invitation=Invitation(note="Luis"))
    for page, username in ((invitation, "luis"), (url("accounts:register"), "eva")):
        Client().post(page, {"username": username, "password": PASSWORD})
    claim(course, BRUNO)
    for _access_then_reset in range(2):
        use(slips.issue(place=place(course, ANA), teacher=teacher).code)
    Client().post(recovery.link_path(place(course, ANA).user), {"password": PASSWORD})

    assert depths == [outside] * 7
