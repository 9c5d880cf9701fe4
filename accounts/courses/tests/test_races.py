"""Rivals, and teachers with two tabs, who act at the same moment."""

from functools import partial

import pytest

from accounts.courses import queries
from accounts.courses.models import Course
from accounts.courses.services import claims, joining, slips
from accounts.courses.tests.classroom import ANA, place
from testing.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def own_copy(course):
    return Course.objects.get(pk=course.pk)


def claiming(course, user):
    wanted = place(course, ANA)
    return partial(joining.claim, course=own_copy(course), user=user, place=wanted, by_email=False)


def test_rivals_who_claim_together_are_one_dispute(course, teacher, make_user):
    at_once(*(claiming(course, make_user(f"rival{n}")) for n in range(4)))

    plain, [dispute] = queries.sorted_claims(course)
    assert not plain
    assert len({claim.number for claim in dispute.claims}) == 4
    assert claims.approve_all(course=course, teacher=teacher) == 0


def test_of_rivals_approved_together_one_gets_the_place(course, teacher, make_user):
    rivals = [claiming(course, make_user(f"rival{n}"))() for n in range(4)]
    approve = partial(claims.approve, teacher=teacher)

    results = at_once(*(partial(approve, course=own_copy(course), claim_id=r.pk) for r in rivals))

    assert results.count("claim_settled") == 3
    assert place(course, ANA).user == rivals[results.index(None)].user
    assert not queries.waiting_claims(course)


def test_a_rival_who_arrives_during_approve_all_is_shown_to_the_teacher(course, teacher, make_user):
    first, rival = claiming(course, make_user("first"))(), make_user("rival")
    approve_all = partial(claims.approve_all, course=course, teacher=teacher, up_to=first.pk)

    approved, _claim = at_once(approve_all, claiming(course, rival))

    assert place(course, ANA).user == (first.user if approved else None)
    _plain, [dispute] = queries.sorted_claims(course)
    assert rival in [claim.user for claim in dispute.claims]


def test_a_slip_used_on_two_phones_works_once(course, teacher, make_user):
    slips.issue(place=place(course, ANA), teacher=teacher)
    redeem = partial(slips.redeem, password="")
    users = [make_user("one"), make_user("other")]

    results = at_once(*(partial(redeem, slip=slips.valid(course).get(), user=u) for u in users))

    assert set(results) == {place(course, ANA).user, "unknown_code"}
