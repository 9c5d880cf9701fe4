import requests

from accounts import tokens
from tables import services


def hand_dealt(site, token):
    client = requests.Session()
    client.headers["Authorization"] = f"Token {token}"
    tables = f"{site.url}/api/v1/tables/"
    table = client.post(tables, json={"game": "take6"}).json()
    for action in ("add_bot", "start"):
        sent = {"id": action, "type": action}
        table = client.post(f"{tables}{table['id']}/actions/", json=sent).json()
    site.stop()
    services.close(table["id"])  # Or the next server would draw a seed for its clock.
    return table["view"]["hand"]


def test_the_server_of_a_browser_test_always_deals_the_same(start_site, browser, make_user):
    ana, bea = (tokens.issue(make_user(name))[1] for name in ("ana", "bea"))

    first = hand_dealt(start_site(), ana)

    assert len(first) == 10
    assert hand_dealt(start_site(), bea) == first
