from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import signing_in
from accounts.courses.models import Course
from accounts.models import Tally, User
from accounts.services import create_account
from accounts.tests.visiting import PASSWORD, post, sign_in, token_for, who


def guess(client, username, times=10):
    for attempt in range(times):
        last = sign_in(client, username, f"guess {attempt}")
    return last


@pytest.mark.parametrize("typed", [" Ana ", "Ana@example.org"])
def test_a_phone_may_capitalise_the_username_or_the_address(ana, client, typed):
    sign_in(client, typed)

    assert who(client) == "ana"


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(ana, client):
    answers = [
        post(client, "auth/token/", username=name, password="not this one").json()
        for name in ("ana", "nobody")
    ]

    assert answers[0] == answers[1]
    assert answers[0]["code"] == "wrong_password"


def test_signing_out_takes_a_post(ana, client):
    sign_in(client, "ana")
    client.get("/sign-out/")
    assert who(client) == "ana"

    client.post("/sign-out/")
    assert who(client) is None


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/account/?a=1", "/account/?a=1"),
        ("https://example.org/", "/"),
        ("//example.org/", "/"),
        ("javascript:alert(1)", "/"),
        ("/a\r\nSet-Cookie: a=b", "/"),
        ("nonsense", "/"),
    ],
)
def test_next_stays_on_the_site(ana, client, wanted, reached):
    assert sign_in(client, "ana", next=wanted)["Location"] == reached


@pytest.mark.slow
def test_nobody_is_locked_out_by_the_mistakes_of_the_hall(ana, phone):
    for number in range(12):
        guess(phone(), f"classmate{number}", times=11)
    hers = phone()

    sign_in(hers, "ana")

    assert who(hers) == "ana"


def test_a_rival_locks_out_strangers_but_not_the_open_session_or_the_known_phone(ana, phone):
    laptop, known, stranger = phone(), phone(), phone()
    sign_in(laptop, "ana")
    sign_in(known, "ana")
    known.post("/sign-out/")

    guess(phone(), "ANA")

    assert "ask your teacher to unlock" in sign_in(stranger, "ana").text
    assert post(stranger, "auth/token/", username="ana", password=PASSWORD).status_code == 429
    sign_in(known, "ana")
    assert (who(laptop), who(known), who(stranger)) == ("ana", "ana", None)

    signing_in.unlock(ana)
    sign_in(stranger, "ana")
    assert who(stranger) == "ana"


def test_a_phone_known_for_one_account_is_a_stranger_to_another(ana, phone):
    create_account(username="rival", password=PASSWORD)
    rivals = phone()
    sign_in(rivals, "rival")
    rivals.post("/sign-out/")

    guess(rivals, "ana")
    sign_in(rivals, "ana")

    assert who(rivals) is None


@pytest.mark.slow
def test_a_stolen_phone_runs_out_of_guesses_too(ana, phone):
    stolen = phone()
    sign_in(stolen, "ana")
    stolen.post("/sign-out/")

    guess(stolen, "ana", times=20)
    sign_in(stolen, "ana")

    assert who(stolen) is None


def test_the_lock_lifts_by_itself(ana, phone):
    guess(phone(), "ana")
    assert signing_in.is_locked(ana)

    Tally.objects.update(expires_at=timezone.now() - timedelta(seconds=1))

    assert not signing_in.is_locked(ana)


class TestWithADni:
    @pytest.fixture(autouse=True)
    def place(self, ana):
        course = Course.objects.create(name="Redes")
        course.places.create(national_id="12345678Z", name="Ana", user=ana)

    def test_it_stands_for_the_username(self, client):
        sign_in(client, "12345678z")

        assert who(client) == "ana"

    def test_a_rival_who_registers_it_as_a_username_and_locks_it_gains_nothing(self, ana, phone):
        hers = phone()
        sign_in(hers, "ana")
        hers.post("/sign-out/")
        create_account(username="12345678Z", password="the rival's own")
        guess(phone(), "12345678Z")

        sign_in(hers, "12345678Z")

        assert who(hers) == "ana"

    def test_locking_an_account_does_not_tell_which_dni_is_its(self, phone):
        guess(phone(), "ana")

        hers, nobodys = (
            post(phone(), "auth/token/", username=dni, password="a wrong one").json()
            for dni in ("12345678Z", "87654321X")
        )

        assert hers == nobodys


def test_a_closed_account_loses_its_session_and_is_told_why(ana, client):
    sign_in(client, "ana")

    User.objects.update(is_active=False)

    assert who(client) is None
    assert "closed this account" in sign_in(client, "ana").text


class TestOnANetworkThatCanBeOverheard:
    @pytest.fixture(autouse=True)
    def lan(self, settings):
        settings.STAFF_ON_LOOPBACK_ONLY = True

    def test_students_sign_in_from_anywhere_and_staff_from_the_laptop(self, ana, teacher, phone):
        student, far, near = phone(), phone(), Client()

        sign_in(student, "ana")
        refusal = sign_in(far, "profe")
        sign_in(near, "profe")

        assert (who(student), who(far), who(near)) == ("ana", None, "profe")
        assert "can be overheard" in refusal.text

    def test_a_session_or_token_of_staff_is_no_use_elsewhere(self, teacher, client, phone):
        sign_in(client, "profe")
        far = phone()
        far.cookies = client.cookies

        assert who(far) is None
        assert who(phone(), token_for(client, "profe")) is None

    def test_a_forwarding_header_is_not_believed(self, teacher, phone):
        far = phone()
        far.defaults["HTTP_X_FORWARDED_FOR"] = "127.0.0.1"

        sign_in(far, "profe")

        assert who(far) is None

    def test_a_teacher_may_choose_otherwise(self, teacher, client, phone):
        sign_in(client, "profe")
        client.post("/account/security/network/", {"trust": "on"})
        far = phone()

        sign_in(far, "profe")

        assert who(far) == "profe"
