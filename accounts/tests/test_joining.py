import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import first_admin, registering
from accounts.ledger.queries import balance
from accounts.limits import Limit
from accounts.models import Invitation, Registration, Role, SiteSettings, User
from accounts.tests.visiting import PASSWORD, post, token_for, who

pytestmark = pytest.mark.django_db


def newcomer(name):
    return {"username": name, "password": PASSWORD}


def test_a_script_registers_gets_a_token_and_has_credits(client):
    assert post(client, "auth/register/", **newcomer("robot"), is_bot=True).status_code == 201

    token = token_for(client, "robot")
    me = client.get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).json()

    assert (me["username"], me["is_bot"], me["role"]) == ("robot", True, "student")
    assert me["credits"] == balance(User.objects.get()) > 0


def test_nobody_registers_with_a_role(client):
    post(client, "auth/register/", **newcomer("eve"), role="admin")

    assert User.objects.get().role == Role.STUDENT


def test_the_page_signs_the_newcomer_in(client):
    client.post("/register/", {**newcomer("bea"), "display_name": "Bea\n\u202e O'Hara 🎲"})

    assert who(client) == "bea"
    assert User.objects.get().name == "Bea O'Hara 🎲"


@pytest.mark.parametrize(
    ("username", "password", "code"),
    [
        ("ANA", PASSWORD, "username_taken"),
        ("ａｎａ", PASSWORD, "username_taken"),
        ("two words", PASSWORD, "bad_username"),
        ("<b>", PASSWORD, "bad_username"),
        ("bea", "short", "weak_password"),
        ("bea", "password", "weak_password"),
        ("beatriz.lopez", "Beatriz.Lopez", "weak_password"),
        ("bea", "x" * 257, "invalid"),
        ("", PASSWORD, "invalid"),
    ],
)
def test_a_bad_registration_says_why_and_makes_nothing(ana, client, username, password, code):
    reply = post(client, "auth/register/", username=username, password=password)

    assert reply.json()["code"] == code
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("registration", "code"),
    [(Registration.BY_CODE, "course_code_needed"), (Registration.CLOSED, "registration_closed")],
)
def test_registration_can_be_narrowed(client, registration, code):
    SiteSettings(pk=1, registration=registration).save()

    assert post(client, "auth/register/", **newcomer("bea")).json()["code"] == code
    assert client.post("/register/", newcomer("bea")).status_code == 403
    assert not User.objects.exists()


def test_one_network_makes_only_so_many_accounts_and_the_server_itself_any_number(
    phone, monkeypatch
):
    monkeypatch.setattr(registering, "FROM_ONE_ADDRESS", Limit("register", times=2, seconds=60))

    far = [post(phone(), "auth/register/", **newcomer(f"far{n}")).status_code for n in range(3)]
    near = [post(Client(), "auth/register/", **newcomer(f"near{n}")).status_code for n in range(3)]

    assert (far, near) == ([201, 201, 429], [201, 201, 201])


def test_the_first_admins_link_works_once(client):
    link = first_admin.link_path()
    assert client.post(f"/first-admin/{'0' * 32}/", newcomer("eve")).status_code == 404

    client.post(link, newcomer("head"))

    assert User.objects.get().role == Role.ADMIN
    assert who(client) == "head"
    assert first_admin.link_path() is None
    assert Client().post(link, newcomer("eve")).status_code == 404


class TestAnInvitation:
    @pytest.fixture
    def link(self):
        client = Client()
        client.force_login(User.objects.create_superuser("head"))
        sent = {"note": "Networks", "role": "teacher"}
        page = client.post("/admin/accounts/invitation/add/", sent, follow=True)
        return re.search(r"/invitation/[\w-]{32}/", page.text)[0]

    def test_makes_one_teacher_even_on_a_closed_site(self, link, client):
        SiteSettings(pk=1, registration=Registration.CLOSED).save()

        client.post(link, newcomer("profe"))

        assert User.objects.get(username="profe").role == Role.TEACHER
        assert Client().post(link, newcomer("eve")).status_code == 404

    def test_raises_an_account_that_exists(self, link, ana, client):
        client.force_login(ana)
        client.get(link)
        assert User.objects.get(pk=ana.pk).role == Role.STUDENT

        client.post(link)

        assert User.objects.get(pk=ana.pk).role == Role.TEACHER

    def test_survives_a_mistake_in_the_form(self, link, client):
        assert "is taken" in client.post(link, newcomer("head")).text
        assert client.get(link).status_code == 200

    def test_expires(self, link, client):
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))

        assert client.get(link).status_code == 404
