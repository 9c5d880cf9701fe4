import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Role
from tables import chat, services


@pytest.fixture
def troll(db, make_user):
    return make_user("troll", credits=500)


@pytest.fixture
def ana(db, make_user):
    return make_user("ana", credits=500)


@pytest.fixture
def moderator(db, make_user):
    return make_user("mod", role=Role.MODERATOR)


@pytest.fixture
def head(db, make_user):
    return make_user("head", role=Role.ADMIN)


@pytest.fixture
def table(troll, ana):
    opened = services.open_table(game="take6", host=ana)
    services.join(opened, troll)
    return opened


@pytest.fixture
def insult(table, troll):
    return chat.say(table=table, author=troll, text="You play like a <b>turnip</b>")


@pytest.fixture
def browser_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def do(browser_of):
    """Has a member of staff send one of the forms on a record's page in the admin."""

    def send(staff, record, deed, **values):
        route = f"admin:{record._meta.app_label}_{record._meta.model_name}_do"
        values.setdefault("reason", "Insults")
        return browser_of(staff).post(reverse(route, args=[record.pk, deed]), values)

    return send
