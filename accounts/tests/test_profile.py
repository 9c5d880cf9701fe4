from datetime import timedelta

from django.utils import timezone

from accounts.ledger import grants
from accounts.models import User
from accounts.tests.visiting import token_for


def language_of(client, **headers):
    return client.get("/account/", headers=headers, follow=True)["Content-Language"]


def test_the_browsers_language_holds_until_another_is_chosen(db, client):
    assert language_of(client, accept_language="fr-CH") == "fr"

    client.post("/language/", {"language": "es"})

    assert language_of(client, accept_language="fr-CH") == "es"


def test_a_chosen_language_follows_the_account_to_other_devices(ana, phone):
    laptop, hers = phone(), phone()
    laptop.force_login(ana)
    hers.force_login(ana)

    laptop.post("/language/", {"language": "es"})
    assert language_of(hers, accept_language="fr") == "es"

    laptop.post("/account/", {"language": ""})
    assert language_of(laptop, accept_language="fr") == "fr"


def test_a_profile_is_changed_through_the_api_but_not_its_role(ana, client):
    client.force_login(ana)
    sent = {"theme": "dark", "display_name": "Ana\r\nG.", "role": "admin", "credits": 10**6}

    me = client.patch("/api/v1/me/", sent, "application/json").json()

    assert (me["theme"], me["display_name"], me["role"]) == ("dark", "Ana G.", "student")
    assert me["credits"] == grants.WELCOME


def test_the_first_request_of_a_day_brings_the_allowance_once(ana, client):
    headers = {"Authorization": f"Token {token_for(client, 'ana')}"}
    yesterday = timezone.now() - timedelta(days=1)
    User.objects.update(date_joined=yesterday, last_seen_on=timezone.localdate(yesterday))

    seen = [client.get("/api/v1/me/", headers=headers).json()["credits"] for _ in range(2)]

    assert seen == [grants.WELCOME + grants.ALLOWANCE] * 2
