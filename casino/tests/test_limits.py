from datetime import datetime, time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.courses.models import Course, Place
from casino import limits, services
from casino.blackjack import cards
from casino.models import ClosedHours, Limits
from casino.tests.sitting import act, legal_types, refused, seen_by, sit
from refusals import Refused
from refusals.wording import explain


def limit(course, closed=False, cap=None):
    teacher = course.teachers.get()
    services.set_limits(teacher=teacher, course=course, closed=closed, daily_loss_cap=cap)


@pytest.mark.parametrize(
    ("weekday", "start", "end", "when", "closed"),
    [
        (0, 9, 11, "Mon 09:00", True),
        (0, 9, 11, "Mon 08:59", False),
        (0, 9, 11, "Mon 11:00", False),
        (0, 9, 11, "Tue 10:00", False),
        (6, 22, 7, "Sun 23:00", True),
        (6, 22, 7, "Mon 06:59", True),
        (6, 22, 7, "Sun 06:00", False),
        (1, 0, 0, "Tue 23:59", True),
        (1, 0, 0, "Wed 00:00", False),
    ],
)
def test_closed_hours(weekday, start, end, when, closed):
    day = {"Sun": 3, "Mon": 4, "Tue": 5, "Wed": 6}[when[:3]]
    moment = datetime.fromisoformat(f"2027-01-0{day} {when[4:]}")
    hours = ClosedHours(weekday=weekday, start=time(start), end=time(end))

    assert bool(hours.end_after(moment)) == closed


@pytest.mark.parametrize(
    ("periods", "told"),
    [
        ([(0, 9, 11), (0, 12, 13)], "until 11:00."),
        ([(0, 11, 13), (0, 9, 11), (0, 12, 14)], "until 14:00."),
        ([(0, 9, 15), (0, 10, 11)], "until 15:00."),
        ([(0, 9, 22), (0, 22, 7)], "until tomorrow at 07:00."),
        ([(0, 0, 0), (1, 0, 0), (2, 0, 8)], "in 2 days, at 08:00."),
        ([(day, 0, 0) for day in range(7)], "has closed the casino for your course."),
    ],
)
def test_a_student_is_told_when_the_casino_really_opens(course, ana, monkeypatch, periods, told):
    monday_at_ten = timezone.make_aware(datetime.fromisoformat("2027-01-04 10:00"))
    monkeypatch.setattr(timezone, "now", lambda: monday_at_ten)
    for weekday, start, end in periods:
        course.casino_closed_hours.create(weekday=weekday, start=time(start), end=time(end))

    assert explain(limits.leeway(ana.pk).closure).endswith(told)


def test_a_closed_casino_takes_no_stake_but_lets_a_hand_be_finished(course, ana, monkeypatch):
    monkeypatch.setattr(cards, "deck", lambda seed: ["KS", "9S", "KH", "9H"])
    table = sit("blackjack", ana)
    act(table, ana, "bet", amount=10)

    limit(course, closed=True)

    assert refused(table, ana, "double") == "casino_closed"
    act(table, ana, "stand")
    assert legal_types(table, ana) == ["leave"]
    assert refused(table, ana, "bet", amount=10) == "casino_closed"
    with pytest.raises(Refused, match="casino_closed"):
        sit("roulette", ana)


def test_a_change_of_limits_redraws_the_students_tables(
    course, ana, teacher, django_capture_on_commit_callbacks
):
    tables = sit("blackjack", ana), sit("blackjack", teacher)

    with django_capture_on_commit_callbacks(execute=True):
        limit(course, closed=True)

    assert [seen_by(table, ana)["version"] - table.version for table in tables] == [1, 0]


def test_limits_bind_only_the_students_of_a_running_course(course, ana, teacher, make_user):
    gone = make_user("gone", credits=5)
    Place.objects.create(course=course, name="Gone", user=gone, removed=True)
    limit(course, closed=True)

    found = limits.leeways([ana.pk, teacher.pk, gone.pk])

    assert [each.spendable for each in found.values()] == [0, 1000, 5]
    Course.objects.update(archived=True)
    assert limits.leeway(ana.pk).spendable == 1000


def test_the_strictest_cap_counts_open_stakes_at_every_table_until_tomorrow(
    course, ana, teacher, monkeypatch
):
    other = Course.objects.create(name="Other")
    other.teachers.add(teacher)
    Place.objects.create(course=other, name="Ana", user=ana)
    limit(course, cap=100)
    limit(other, cap=500)
    roulette, blackjack = sit("roulette", ana), sit("blackjack", ana)

    act(roulette, ana, "bet", amount=80, on="red")
    assert refused(blackjack, ana, "bet", amount=30) == "daily_loss_cap"
    act(roulette, ana, "undo")
    act(roulette, ana, "bet", amount=100, on="red")
    act(roulette, ana, "leave")

    assert limits.leeway(ana.pk).spendable == 0
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert limits.leeway(ana.pk).spendable == 100


def test_a_teacher_closes_and_reopens_hours_on_the_page(client, course, teacher, ana):
    client.force_login(teacher)
    page = f"/courses/{course.pk}/casino/"
    all_week = {"form": "hours", "weekdays": range(7), "start": "00:00", "end": "00:00"}

    client.post(page, all_week)
    client.post(page, all_week)

    assert limits.leeway(ana.pk).closure.code == "casino_closed"
    for hours in ClosedHours.objects.all():
        client.post(f"{page}hours/{hours.pk}/")
    assert limits.leeway(ana.pk).closure is None
    assert course.acts.filter(action="casino.reopen_hours").count() == 7


def test_a_bad_cap_is_not_saved(client, course, teacher, ana):
    client.force_login(teacher)
    page = f"/courses/{course.pk}/casino/"
    client.post(page, {"form": "limits", "daily_loss_cap": 0})

    reply = client.post(page, {"form": "limits", "daily_loss_cap": -5, "closed": "on"})

    assert list(reply.context["limits_form"].errors) == ["daily_loss_cap"]
    assert limits.leeway(ana.pk) == limits.Leeway(credits=1000, daily_loss_cap=0)


def test_a_course_has_only_so_many_closed_periods(course, teacher):
    def close(hour):
        hours = {"weekdays": range(7), "start": time(hour), "end": time(hour, 30)}
        services.close_hours(teacher=teacher, course=course, **hours)

    for hour in range(10):
        close(hour)

    with pytest.raises(Refused, match="too_many_hours"):
        close(10)
    assert ClosedHours.objects.count() == 70


def test_the_api_sets_limits_for_teachers_and_explains_them_to_students(
    client, course, teacher, ana
):
    url, json = f"/api/v1/courses/{course.pk}/casino/", "application/json"
    client.force_login(teacher)
    hours = {"weekday": 2, "start": "09:00", "end": "11:00"}
    added = client.post(f"{url}hours/", hours, json).json()

    saved = client.put(url, {"closed": False, "daily_loss_cap": 200}, json).json()

    assert saved == {"closed": False, "daily_loss_cap": 200, "closed_hours": [added]}
    assert client.delete(f"{url}hours/{added['id']}/").status_code == 204
    client.force_login(ana)
    assert client.put(url, {"closed": False, "daily_loss_cap": None}, json).status_code == 404
    own = client.get("/api/v1/casino/me/").json()
    assert own["spendable"] == 200
    assert "200" in own["limited_by"]


@pytest.mark.parametrize("cap", [None, 500])
def test_a_bet_reads_its_limits_once(course, ana, cap):
    Limits.objects.create(course=course, daily_loss_cap=cap)
    table = sit("roulette", ana)

    with CaptureQueriesContext(connection) as queries:
        act(table, ana, "bet", amount=10, on="red")

    for name in ("casino_limits", "casino_closedhours"):
        assert sum(f'FROM "{name}"' in query["sql"] for query in queries) == 1
    assert seen_by(table, ana)["view"]["spendable"] == (cap or 1000) - 10
