import io
import re
import threading
import time
from datetime import timedelta

import pyotp
import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from knox.models import AuthToken

from accounts import recovery, signing_in, tokens
from accounts.models import Role, User
from accounts.moderation.models import Act
from accounts.tests.visiting import PASSWORD, post, sign_in, token_for, who

NEW = "gazpacho con pan"


def test_changing_the_password_ends_every_other_session_and_token(ana, client):
    other = Client()
    sign_in(other, "ana")
    sign_in(client, "ana")
    token = token_for(client, "ana")

    wrong = client.post("/account/security/", {"current_password": "no idea", "password": NEW})
    assert "not your password" in wrong.text
    client.post("/account/security/", {"current_password": PASSWORD, "password": NEW})

    assert (who(client), who(other), who(Client(), token)) == ("ana", None, None)
    assert who(Client(), token_for(client, "ana", NEW)) == "ana"


class TestAToken:
    def test_is_not_stored(self, ana, client):
        token = token_for(client, "ana")

        assert token not in str(list(AuthToken.objects.values()))

    def test_expires(self, ana, client):
        token = token_for(client, "ana")

        AuthToken.objects.update(expiry=timezone.now() - timedelta(seconds=1))

        assert who(client, token) is None

    def test_is_revoked_by_its_owner_alone(self, ana, teacher, client):
        made = post(client, "auth/token/", username="ana", password=PASSWORD).json()
        route = f"/api/v1/auth/tokens/{made['id']}/"

        client.force_login(teacher)
        assert client.delete(route).status_code == 404
        assert who(Client(), made["token"]) == "ana"
        client.force_login(ana)
        assert client.delete(route).status_code == 204
        assert who(Client(), made["token"]) is None

    def test_is_shown_once_on_the_page(self, ana, client):
        client.force_login(ana)

        token = re.search(r"\b[0-9a-f]{64}\b", client.post("/account/tokens/").text)[0]

        assert who(Client(), token) == "ana"
        assert token not in client.get("/account/tokens/").text

    def test_the_oldest_gives_way_past_the_limit(self, ana):
        texts = [tokens.issue(ana)[1] for _ in range(tokens.MOST_FOR_A_USER + 1)]

        assert [tokens.user_for(text) for text in texts[:2]] == [None, ana]

    @pytest.mark.parametrize("header", ["Token", "Token a b", "Token \xff\xfe", "Token a\0b"])
    def test_that_is_nonsense_gets_a_401(self, db, client, header):
        assert client.get("/api/v1/me/", headers={"Authorization": header}).status_code == 401


class TestAForgottenPassword:
    @pytest.fixture
    def ask(self, client, settings, mailoutbox):
        settings.SENDS_MAIL = True

        def ask(email):
            page = client.post("/sign-in/forgot/", {"email": email}, follow=True)
            for thread in threading.enumerate():
                if thread.name == "reset-mail":
                    thread.join()
            return page.text

        return ask

    def test_is_reset_by_mail_once(self, ana, ask, client, mailoutbox):
        ask("Ana@Example.org")
        [mail] = mailoutbox
        link = re.search(r"/reset/\S+", mail.body)[0]

        client.post(link, {"password": NEW})

        assert who(client) == "ana"
        assert Client().post(link, {"password": "another one again"}).status_code == 404

    def test_the_page_does_not_tell_who_has_an_account(self, ana, ask, mailoutbox):
        assert "a link is on its way" in ask("nobody@example.org")
        assert mailoutbox == []

    def test_a_mailbox_cannot_be_flooded(self, ana, ask, mailoutbox):
        for _ in range(5):
            ask(ana.email)

        assert len(mailoutbox) == 3

    def test_without_mail_the_page_sends_them_to_their_teacher(self, ana, client, mailoutbox):
        assert "teacher" in client.post("/sign-in/forgot/", {"email": ana.email}).text
        assert mailoutbox == []

    def test_the_link_opens_a_locked_account(self, ana, client):
        for _ in range(10):
            sign_in(Client(), "ana", "a rival's guess")

        client.post(recovery.link_path(ana), {"password": NEW})

        assert who(client) == "ana"
        assert not signing_in.is_locked(ana)

    def test_a_students_link_dies_when_they_become_staff(self, ana, client):
        link = recovery.link_path(ana)

        User.objects.update(role=Role.TEACHER)

        assert client.get(link).status_code == 404


class TestTwoFactors:
    @pytest.fixture
    def next_code(self, teacher, client):
        sign_in(client, "profe")
        app = pyotp.TOTP(client.get("/account/security/two-factor/").context["secret"])
        sent = {"code": app.now(), "current_password": PASSWORD}
        client.post("/account/security/two-factor/", sent)
        return app.at(int(time.time()) + 30)

    def test_the_password_alone_is_not_enough(self, next_code):
        laptop = Client()

        assert sign_in(laptop, "profe", next="/account/")["Location"] == "/sign-in/code/"
        assert who(laptop) is None
        assert laptop.post("/sign-in/code/", {"code": next_code})["Location"] == "/account/"
        assert who(laptop) == "profe"

    def test_nor_is_the_code_alone(self, next_code):
        laptop = Client()

        laptop.post("/sign-in/code/", {"code": next_code})

        assert who(laptop) is None

    def test_a_token_needs_a_code_and_a_code_works_once(self, next_code, client):
        def ask(**code):
            return post(client, "auth/token/", username="profe", password=PASSWORD, **code).json()

        assert ask()["code"] == "code_needed"
        assert "token" in ask(code=next_code)
        assert ask(code=next_code)["code"] == "wrong_code"

    def test_codes_cannot_be_guessed_for_long(self, next_code):
        laptop = Client()
        sign_in(laptop, "profe")
        for _ in range(10):
            laptop.post("/sign-in/code/", {"code": "ñ00000"})

        laptop.post("/sign-in/code/", {"code": next_code})

        assert who(laptop) is None

    def test_a_reset_link_does_not_skip_it(self, next_code):
        laptop = Client()

        laptop.post(recovery.link_path(User.objects.get()), {"password": NEW})

        assert who(laptop) is None

    @pytest.mark.parametrize(("options", "signed_in"), [([], None), (["--lost-phone"], "profe")])
    def test_the_servers_reset_link_skips_it_for_a_lost_phone(self, next_code, options, signed_in):
        link, laptop = io.StringIO(), Client()
        call_command("reset_link", "Profe", *options, stdout=link)

        laptop.post(link.getvalue().strip(), {"password": NEW})

        assert User.objects.get().check_password(NEW)
        assert who(laptop) == signed_in
        assert Act.objects.get(data__has_key="lost_phone").data["lost_phone"] == bool(options)

    def test_turning_it_on_signs_out_other_devices(self, teacher, client, request):
        other = Client()
        sign_in(other, "profe")

        request.getfixturevalue("next_code")

        assert (who(client), who(other)) == ("profe", None)

    def test_it_is_turned_off_with_the_password(self, next_code, client):
        client.post("/account/security/two-factor/off/", {"current_password": PASSWORD})
        laptop = Client()

        sign_in(laptop, "profe")

        assert (who(client), who(laptop)) == ("profe", "profe")
