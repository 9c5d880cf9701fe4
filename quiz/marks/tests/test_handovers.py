"""Gil's place has earned 67 credits in the quiz and 30 from the teacher."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts import personal_data
from accounts.courses.models import Handover, Place
from accounts.courses.services import awards, claims, joining
from accounts.ledger import audit
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.ledger.queries import balance


@pytest.fixture
def place(room, quiz):
    room.close(quiz)
    gils = room.places["Gil"]
    awards.award(
        course=room.course, teacher=room.teacher, places=[gils], amount=30, reason="", key="lab"
    )
    return Place.objects.get(pk=gils.pk)


def give(room, place, user):
    made = joining.claim(course=room.course, user=user, place=place, by_email=False)
    claims.approve(course=room.course, teacher=room.teacher, claim_id=made.pk)


def spend(user, amount):
    wallets = {"source": ledger.wallet(user), "target": ledger.shop()}
    ledger.transfer(**wallets, amount=amount, reason=Reason.PURCHASE, key="a hat")


@pytest.mark.parametrize("released_first", [True, False])
def test_a_places_credits_go_from_the_impostor_to_its_owner(room, place, make_user, released_first):
    impostor, owner = place.user, make_user("the-real-gil")
    ledger.earn(user=impostor, amount=5, reason=Reason.PRACTICE, key="own work")
    for _twice in range(2 * released_first):
        claims.release(place=place, teacher=room.teacher)

    give(room, place, owner)

    assert (balance(impostor), balance(owner)) == (5, 97)
    assert list(audit.problems()) == []


def test_the_owner_is_not_short_for_what_the_impostor_spent(room, place, make_user):
    impostor, owner = place.user, make_user("the-real-gil")
    spend(impostor, 90)

    give(room, place, owner)

    assert (balance(impostor), balance(owner)) == (0, 97)


def test_nor_if_the_impostor_deletes_their_account(room, place, make_user):
    personal_data.delete_account(place.user)

    give(room, place, owner := make_user("the-real-gil"))

    assert balance(owner) == 97


def test_a_release_by_mistake_neither_costs_nor_pays(room, place):
    gil = place.user
    spend(gil, 90)
    claims.release(place=place, teacher=room.teacher)

    give(room, place, gil)

    assert balance(gil) == 7


def test_a_place_that_an_earlier_version_released_pays_its_owner(room, place, make_user):
    claims.release(place=place, teacher=room.teacher)
    Handover.objects.all().delete()
    migration = import_module("accounts.courses.migrations.0003_owe_released_places")
    migration.owe_released_places(apps, None)

    give(room, place, owner := make_user("the-real-gil"))

    assert balance(owner) == 97


def test_a_place_that_nobody_held_pays_its_first_holder(room, quiz, make_user):
    Place.objects.filter(name="Gil").update(user=None)
    room.close(quiz)

    give(room, Place.objects.get(name="Gil"), gil := make_user("the-real-gil"))

    assert balance(gil) == 67
