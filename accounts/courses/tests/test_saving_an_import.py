"""What is done while the write lock is held."""

from dataclasses import replace

import pytest

from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Course
from documents.tabular import Choice
from refusals import Refused


@pytest.fixture
def where(make_user):
    return {"course": Course.objects.create(name="Science"), "teacher": make_user("teacher")}


def compare(where, rows):
    lines = ["DNI,Name", *(f"{10**7 + n},Student {n}" for n in range(rows))]
    content = "\n".join(lines).encode()
    return ROSTER.compare(**where, content=content, name="list.csv", choice=Choice())


def save(importer, where, compared):
    seen = compared.plan.fingerprint
    importer.save(**where, read=compared.read, compared=compared, remove_missing=False, seen=seen)


def test_a_long_list_is_not_compared_again_and_takes_few_statements(
    where, django_assert_max_num_queries
):
    compared = compare(where, 1500)

    with django_assert_max_num_queries(15):
        save(replace(ROSTER, plan=None), where, compared)

    assert where["course"].places.count() == 1500


def test_a_change_since_the_comparison_is_noticed(where):
    compared = compare(where, 3)
    where["course"].places.create(national_id=str(10**7), name="Student 0")

    with pytest.raises(Refused, match="preview_stale"):
        save(ROSTER, where, compared)

    assert where["course"].places.count() == 1


def test_a_change_that_does_not_touch_the_plan_does_not_refuse_it(where):
    save(ROSTER, where, compare(where, 1))
    compared = compare(where, 3)
    where["course"].places.update(user=where["teacher"])

    save(ROSTER, where, compared)

    assert where["course"].places.count() == 3
    assert where["course"].places.exclude(user=None).count() == 1
