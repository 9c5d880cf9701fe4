import contextlib
from datetime import timedelta

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import Sum
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.ledger import audit, grants, privacy, queries, services
from accounts.ledger.models import Account, Leg, Reason, Transfer


@pytest.fixture
def ana(make_user):
    return make_user("ana", credits=100)


def spend(user, amount, key):
    source, target = services.wallet(user), services.shop()
    return services.transfer(
        source=source, target=target, amount=amount, reason=Reason.PURCHASE, key=key
    )


def test_a_key_posts_once(ana):
    assert [spend(ana, 30, "hat"), spend(ana, 30, "hat")] == [True, False]
    assert queries.balance(ana) == 70


def test_spending_more_than_the_balance_leaves_no_trace(ana):
    with pytest.raises(services.NotEnoughCredits):
        spend(ana, 101, "hat")

    assert spend(ana, 100, "hat")


@pytest.mark.parametrize("amount", [0, -10, 1.5, True, 10**30])
def test_an_amount_is_a_positive_whole_number(ana, amount):
    with pytest.raises(ValueError, match="hat"):
        spend(ana, amount, "hat")


def test_legs_must_sum_to_zero(ana):
    with pytest.raises(ValueError, match="sum to zero"):
        services.post(legs={services.wallet(ana): 5}, reason=Reason.AWARD, key="thin air")


def test_the_database_itself_refuses_debt_and_a_repeated_key(ana):
    key = Transfer.objects.get().key
    for change in (
        lambda: Account.objects.filter(user=ana).update(balance=-1),
        lambda: Transfer.objects.create(key=key),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            change()


def test_the_database_itself_refuses_to_rewrite_history(ana):
    for change in (
        lambda: Leg.objects.update(amount=1),
        lambda: Transfer.objects.update(note="x"),
        Leg.objects.all().delete,
    ):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            change()


def test_a_mistake_is_reversed_by_a_new_transfer_once(ana):
    spend(ana, 30, "hat")
    mistake = Transfer.objects.get(key="hat")

    assert [services.reverse(mistake=mistake) for _ in range(2)] == [True, False]
    assert [(leg.amount, leg.balance_after) for leg in queries.statement(ana)] == [
        (30, 100),
        (-30, 70),
        (100, 100),
    ]


def test_earnings_stop_at_the_days_cap(ana):
    paid = [
        services.earn(user=ana, amount=20, reason=Reason.PRACTICE, key=f"p{n}", daily_cap=50)
        for n in range(4)
    ]

    assert paid == [20, 20, 10, 0]


def test_the_allowance_comes_once_a_day_from_the_second_day(ana):
    grants.daily_allowance(ana)
    assert queries.balance(ana) == 100
    ana.date_joined = timezone.now() - timedelta(days=2)

    grants.daily_allowance(ana)
    grants.daily_allowance(ana)

    assert queries.balance(ana) == 100 + grants.ALLOWANCE


def test_the_audit_finds_a_changed_balance_and_a_lone_leg(ana):
    Account.objects.filter(user=ana).update(balance=999)
    lone = Transfer.objects.create(key="lone")
    Leg.objects.create(transfer=lone, account=services.house(), amount=5, at=lone.at)

    assert list(audit.problems()) == [
        "Transfer lone does not balance: its legs sum to 5.",
        f"Account user:{ana.pk} holds 999, but its legs sum to 100.",
    ]


def test_the_ledger_balances_after_an_account_is_deleted(ana):
    privacy.erase(ana)
    ana.delete()

    assert list(audit.problems()) == []
    assert not Account.objects.filter(balance__gt=0)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.permutations(range(3)), st.integers(1, 150), st.integers(0, 8))))
def test_no_credit_is_made_or_lost(ana, steps):
    with transaction.atomic():
        accounts = [services.wallet(ana), services.house(), services.shop()]
        for (source, target, _), amount, key in steps:
            with contextlib.suppress(services.NotEnoughCredits):
                services.transfer(
                    source=accounts[source],
                    target=accounts[target],
                    amount=amount,
                    reason=Reason.ADJUSTMENT,
                    key=str(key),
                )
        assert Leg.objects.aggregate(total=Sum("amount"))["total"] == 0
        assert list(audit.problems()) == []
        transaction.set_rollback(True)
