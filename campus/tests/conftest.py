from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from campus import id_tokens
from campus.lti import registering
from campus.models import Platform
from campus.tests.platform import Campus
from live import jobs


@pytest.fixture
def campus():
    id_tokens._keys.clear()
    campus = Campus()
    campus.enrol("t", "Marta Gil", "Instructor")
    campus.enrol("1", "Ana Abad", email="ana@example.org", lis_person_sourcedid="12345678Z")
    campus.enrol("2", "Bea Bravo", email="bea@example.org")
    campus.enrol("3", "Carlos Cano", email="carlos@example.org", lis_person_sourcedid="u-77")
    yield campus
    campus.stop()


class Visits:
    """Launches through Django's test client, each in a browser of its own."""

    def __init__(self, campus):
        self.campus = campus

    def begin(self, subject, browser=None):
        browser = browser or Client()
        sent_to = browser.get(f"/lti/start/?{urlsplit(self.campus.login_url(subject)).query}").url
        form = self.campus.launch(dict(parse_qsl(urlsplit(sent_to).query)))
        return browser, {name: form[name] for name in ("state", "id_token")}

    def launch(self, subject, browser=None):
        browser, form = self.begin(subject, browser)
        return browser.post("/lti/launch/", form, follow=True)

    def connect(self):
        page = self.launch("t")
        page = page.client.post(page.wsgi_request.path, {"new": ""}, follow=True)
        page = page.client.post(page.wsgi_request.path, {"course": ""}, follow=True)
        self.teacher, self.course = page.client, page.context["course"]
        self.page = f"/courses/{self.course.pk}/platform/"
        jobs.hurry()
        return self


@pytest.fixture
def visits(db, campus, client):
    platform = Platform(name="Moodle", issuer=campus.url, makes_teachers=True)
    registering.give_keys(platform)
    platform.save()
    offer = {"openid_configuration": f"{campus.url}/configuration"}
    assert "It is registered" in client.get(registering.link_path(platform), offer).text
    campus.registration.set_tool_key_set(client.get("/lti/keys/").json())
    return Visits(campus)
