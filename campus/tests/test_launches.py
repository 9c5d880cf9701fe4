import time

import jwt
import pytest
from django.test import Client

from accounts.models import User
from campus import calls
from campus.lti import registering
from campus.lti.messages import CORE
from campus.models import Identity, Platform
from campus.tests.platform import Campus
from live import jobs
from refusals import Refused


def test_the_roster_comes_page_by_page_and_a_student_walks_into_their_place(visits):
    course = visits.connect().course

    page = visits.launch("1")

    places = list(course.places.order_by("name"))
    assert [(p.name, p.national_id) for p in places] == [
        ("Ana Abad", "12345678Z"),
        ("Bea Bravo", ""),
        ("Carlos Cano", ""),
    ]
    assert {places[1].group, places[2].group} <= {0, 1}
    assert page.wsgi_request.path == course.get_absolute_url()
    assert (places[0].user.has_usable_password(), places[0].user.display_name) == (False, "")
    assert "no DNI for 2 students" in visits.teacher.get(course.get_absolute_url()).text


def test_nobody_teaches_unless_the_admin_has_said_so(visits):
    Platform.objects.update(makes_teachers=False)
    page = visits.launch("t")

    page = page.client.post(page.wsgi_request.path, {"new": ""}, follow=True)

    assert (page.status_code, User.objects.get().role) == (403, "student")


def test_an_e_mail_joins_no_accounts_and_a_held_place_waits_for_its_owner(visits, make_user):
    course, own = visits.connect().course, make_user("bea", email="bea@example.org")
    course.places.filter(name="Bea Bravo").update(user=own)

    page = visits.launch("2")
    assert "already has an account" in page.text
    assert not page.wsgi_request.user.is_authenticated

    page.client.force_login(own)
    page.client.post(page.wsgi_request.path, {"link": ""}, follow=True)
    assert visits.launch("2").wsgi_request.user == own


def test_a_changed_student_waits_for_the_teachers_preview(visits, campus):
    course = visits.connect().course
    campus.enrol("1", "Zoe Zamora", email="zoe@example.org", lis_person_sourcedid="00000010X")
    del campus.people["3"]

    preview = visits.teacher.post(f"{visits.page}roster/read/", follow=True)
    assert "Zoe Zamora" in preview.text
    assert not course.places.filter(name="Zoe Zamora").exists()

    agreed = {"seen": preview.context["plan"].fingerprint, "missing": "remove"}
    visits.teacher.post(f"{visits.page}roster/", agreed)
    assert sorted(map(str, course.places.filter(removed=False))) == ["Bea Bravo", "Zoe Zamora"]


def test_moodles_groups_become_sections_as_the_teacher_names_them(visits, campus):
    course = visits.connect().course
    campus.claims = {f"{CORE}custom": {"groups": "7,9"}}
    visits.launch("1")
    seven, nine = course.connection.groups.order_by("key")

    visits.teacher.post(
        f"{visits.page}groups/", {f"group_{seven.pk}": "Monday", f"group_{nine.pk}": ""}
    )

    assert course.places.get(name="Ana Abad").section.name == "Monday"


def resigned(campus, form, key=None, algorithm="RS256", **claims):
    header = jwt.get_unverified_header(form["id_token"])
    body = jwt.decode(form["id_token"], options={"verify_signature": False}) | claims
    key = campus.registration.get_platform_private_key() if key is None else key
    return form | {"id_token": jwt.encode(body, key or None, algorithm, {"kid": header["kid"]})}


@pytest.mark.parametrize(
    "change",
    [
        {"exp": int(time.time()) - 3600},
        {"aud": "another tool"},
        {"aud": ["recreo", "another tool"]},
        {"iss": "https://elsewhere.invalid"},
        {"nonce": "of another sign-in"},
        {"sub": ""},
        {f"{CORE}deployment_id": "2"},
        {f"{CORE}version": "1.1"},
        {"key": "", "algorithm": "none"},
        {"key": "a shared secret of thirty-two bytes", "algorithm": "HS256"},
    ],
    ids=lambda change: next(iter(change)).rpartition("/")[2],
)
def test_an_expired_misaddressed_or_unsigned_token_lets_nobody_in(visits, campus, change):
    browser, form = visits.begin("t")

    assert browser.post("/lti/launch/", resigned(campus, form, **change)).status_code == 403


def test_a_forged_token_is_refused_and_a_changed_key_is_followed(visits, campus):
    browser, form = visits.begin("t")
    assert browser.post("/lti/launch/", resigned(campus, form)).status_code == 303

    browser, form = visits.begin("t")
    forged = resigned(campus, form, key=Platform.objects.get().private_key)
    assert browser.post("/lti/launch/", forged).status_code == 403

    campus.change_key()
    assert visits.launch("t").status_code == 200


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(visits):
    visits.connect()
    browser, form = visits.begin("1")

    stolen = Client().post("/lti/launch/", form, follow=True)
    replayed = browser.post("/lti/launch/", form, follow=True)

    assert (stolen.status_code, replayed.status_code) == (403, 403)
    assert not Identity.objects.filter(subject="1").exists()


def test_a_platform_that_is_down_or_slow_changes_nothing_and_is_named(visits, campus, monkeypatch):
    course = visits.connect().course
    monkeypatch.setattr(calls, "PATIENCE_SECONDS", 0.2)

    for trouble, cause in (("is_down", "error 503"), ("delay", "took too long")):
        setattr(campus, trouble, 1)
        visits.teacher.post(f"{visits.page}roster/read/")
        assert cause in visits.teacher.get(visits.page).text

    assert course.places.filter(removed=False).count() == 3


def test_only_registered_hosts_are_called(visits, campus, client):
    other = Campus()
    try:
        campus.claims = {
            "https://purl.imsglobal.org/spec/lti-gs/claim/groupsservice": {
                "context_groups_url": f"{other.url}/groups"
            }
        }
        visits.connect()
        jobs.hurry()
        waiting = Platform.objects.create(name="New", issuer=campus.url, makes_teachers=False)
        offer = {"openid_configuration": f"{other.url}/configuration", "registration_token": "x"}
        assert client.get(registering.link_path(waiting), offer).status_code == 409
        with pytest.raises(Refused, match="unregistered_host"):
            calls.get_json(waiting, f"{campus.url}@{other.url.removeprefix('http://')}/keys")
    finally:
        other.stop()

    assert other.calls == []
    assert "not among its hosts" in visits.teacher.get(visits.page).text
