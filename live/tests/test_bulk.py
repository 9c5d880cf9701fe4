from datetime import date

import pytest

from accounts.courses.models import Course, Place
from live import bulk

AWKWARD = 'O\'Brien %s ? "🎲"'


@pytest.fixture
def course(db, monkeypatch):
    monkeypatch.setattr(bulk, "VALUES_IN_A_STATEMENT", 40)
    return Course.objects.create(name="Science")


def stored(course):
    return list(course.places.order_by("pk").values_list("pk", "name", "born", "group", "removed"))


def test_rows_go_in_whole_and_each_gets_its_own_key(course):
    Place.objects.create(course=course, name="Gone").delete()
    places = [
        Place(
            course=course, name=f"{AWKWARD} {n}", born=date(2000, 1, n) if n else None, group=n % 2
        )
        for n in range(11)
    ]

    bulk.insert(places)

    assert stored(course) == [(p.pk, p.name, p.born, p.group, False) for p in places]


def test_an_update_writes_only_the_named_fields(course):
    place = Place.objects.create(course=course, name="Ana", group=0)
    place.name, place.group = AWKWARD, 1

    bulk.update([place], ["name"])

    assert stored(course) == [(place.pk, AWKWARD, None, 0, False)]


def test_the_digest_changes_with_any_row_and_with_no_other(course):
    seen = [bulk.digest(course.places.all())]
    Place.objects.create(course=course, name="Ana")
    seen.append(bulk.digest(course.places.all()))
    for change in ({"name": "Anna"}, {"group": 0}, {"removed": True}, {"born": date(2000, 1, 1)}):
        course.places.update(**change)
        seen.append(bulk.digest(course.places.all()))
    Place.objects.create(course=Course.objects.create(name="Another"), name="Bea")

    assert len(set(seen)) == len(seen)
    assert bulk.digest(course.places.all()) == seen[-1]
