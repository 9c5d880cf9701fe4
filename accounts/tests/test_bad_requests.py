import base64

import pytest

from accounts.tests.visiting import PASSWORD


def assert_is_an_error(reply, status):
    assert reply.status_code == status
    assert set(reply.json()) == {"code", "detail"}


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"",
        b"null",
        b"[]",
        b'"text"',
        b"\xff\xfe{}",
        b'{"username": "\xff", "password": "x"}',
        b'{"username": "a\\u0000b", "password": "x"}',
        b'{"username": "ana", "password": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"username": {"a": 1}, "password": ["b"]}',
        b'{"username": NaN}',
        b'{"username": 1e999}',
        b'{"username": ' + b"9" * 5000 + b"}",
        b"[" * 40 + b"]" * 40,
        b"[" * 100_000,
    ],
    ids=lambda body: ascii(body[:40]),
)
def test_a_bad_body_gets_a_400(db, client, body):
    assert_is_an_error(client.post("/api/v1/auth/token/", body, "application/json"), 400)


@pytest.mark.parametrize(
    ("method", "route", "status"),
    [
        ("get", "/api/v1/nothing/", 404),
        ("post", "/api/v2/me/", 404),
        ("put", "/api/v1/me/", 405),
        ("get", f"/api/v1/tables/{10**30}/", 404),
        ("get", f"/api/v1/tables/{'9' * 5000}/", 404),
        ("get", "/api/v1/tables/?game=%00", 400),
        ("get", "/api/v1/tables/?cursor=nonsense", 404),
        ("get", f"/api/v1/me/sanctions/?cursor={base64.b64encode(b'p=abc').decode()}", 404),
        ("get", f"/api/v1/tables/?cursor={base64.b64encode(b'p=abc').decode()}", 404),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_address_gets_the_same_shape(ana, client, method, route, status):
    client.force_login(ana)

    assert_is_an_error(getattr(client, method)(route), status)


def test_a_body_that_is_not_json_is_named(db, client):
    reply = client.post("/api/v1/auth/token/", {"username": "ana", "password": PASSWORD})

    assert_is_an_error(reply, 415)


def test_a_session_needs_its_csrf_token_in_the_api_too(ana, client):
    client.handler.enforce_csrf_checks = True
    client.force_login(ana)

    assert_is_an_error(client.patch("/api/v1/me/", {"theme": "dark"}, "application/json"), 403)


def test_a_refusal_in_a_form_leads_back_to_its_page(db, client):
    sent = {"username": "a\0b", "password": PASSWORD}

    page = client.post("/sign-in/", sent, HTTP_REFERER="http://testserver/sign-in/", follow=True)

    assert page.redirect_chain == [("http://testserver/sign-in/", 302)]
    assert "cannot be stored" in page.text


def test_but_never_to_another_site(db, client):
    page = client.post("/sign-in/", {"username": "\0"}, HTTP_REFERER="http://example.org/")

    assert page.status_code == 400
