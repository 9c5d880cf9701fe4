"""Switches, nicknames, the privacy notice, retention, and credits that must not change hands."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import first_admin, retention, switches
from accounts.courses.models import Course
from accounts.courses.services import claims, courses
from accounts.ledger.queries import balance
from accounts.models import SiteSettings, User
from config.tests.security.routes import Visitor, site_routes
from config.tests.security.school import School
from live import clock
from polls import guests
from refusals import Refused
from tables import audit, engine, snapshots
from tables import services as tables
from tables.payments import PRIZES_A_DAY
from testing.lived_in import send

TRACES = {
    "casino": r"casino|blackjack|roulette",
    "blackjack": r"blackjack",
    "roulette": r"roulette",
    "take6": r"toma 6|take6",
    "modulopoly": r"modulopoly",
    "shop": r"/shop/",
}
# The manual and the API's description cover the whole product. One's own records must be whole.
TELLS_ALL = r"^/api/(v1/schema/)?$|^/help/|/(me|privacy)/data/$|^/credits/$|/statement/$"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.mark.slow
@pytest.mark.parametrize("key", TRACES)
def test_what_a_course_switches_off_is_on_none_of_its_students_pages(
    make_user, django_capture_on_commit_callbacks, key
):
    school = School(make_user)
    with django_capture_on_commit_callbacks(execute=True):
        switches.set_for_course(course=school.course, teacher=school.teacher, off=[key])
    visitor, seen = Visitor(school.student), []

    for route in (r for r in site_routes() if not re.search(TELLS_ALL, r.pattern)):
        for game in ("take6", "roulette"):
            page = visitor.visit("get", address := route.address(school, key=game))
            text = page.content.decode(errors="ignore").replace(address, "")
            trace = re.search(f".{{0,40}}({TRACES[key]}).{{0,40}}", text, re.IGNORECASE)
            if page.status_code == 200 and trace:
                seen.append((address, trace[0]))

    assert not seen, "\n".join(map(str, seen))
    assert re.search(TRACES[key], signed_in(school.outsider).get("/").text, re.IGNORECASE)


def test_switching_the_casino_off_returns_its_stakes(make_user, django_capture_on_commit_callbacks):
    ana, admin = make_user("ana", credits=500), make_user("admin", role="admin")
    table = tables.open_table(game="roulette", host=ana)
    send(table.pk, ana, {"type": "bet", "amount": 200, "on": "red"})

    with django_capture_on_commit_callbacks(execute=True):
        chosen = {"registration": "open", "switched_off": ["casino"]}
        signed_in(admin).post("/admin/accounts/sitesettings/1/change/", chosen)

    assert (balance(ana), snapshots.load(table.pk).table.closed) == (500, True)
    assert Client().get("/casino/rules/").status_code == 404
    with pytest.raises(Refused, match="switched_off"):
        tables.open_table(game="blackjack", host=ana)


def test_a_course_returns_its_students_stakes_and_takes_their_chat_and_guests(
    make_user, django_capture_on_commit_callbacks
):
    ana, teacher = make_user("ana", credits=500), make_user("teacher", role="teacher")
    course = courses.create(teacher=teacher, name="Redes")
    course.places.create(name="Ana", user=ana)
    wheel, cards = (tables.open_table(game=game, host=ana) for game in ("roulette", "take6"))
    send(wheel.pk, ana, {"type": "bet", "amount": 200, "on": "red"})

    with django_capture_on_commit_callbacks(execute=True):
        off = {"switched_off": ["roulette", "chat", "guests"]}
        signed_in(teacher).patch(f"/api/v1/courses/{course.pk}/settings/", off, "application/json")

    course.refresh_from_db()
    said = signed_in(ana).post(
        f"/api/v1/tables/{cards.pk}/chat/", {"text": "Hi"}, "application/json"
    )
    assert (balance(ana), said.json()["code"], guests.may_come_to(course)) == (
        500,
        "no_chat",
        False,
    )


def test_the_first_admin_is_asked_about_the_casino(db, client):
    answers = {"username": "head", "password": "a long walk home", "casino": "no"}

    home = client.post(first_admin.link_path(), answers, follow=True).text

    assert ("Games" in home, "Casino" in home) == (True, False)


def test_a_roster_name_is_seen_only_at_the_courses_own_tables(make_user):
    ana, teacher = make_user("student123456"), make_user("teacher", role="teacher")
    course = courses.create(teacher=teacher, name="Redes")
    claims.seat(course, [(course.places.create(name="Ana Abad Ríos"), ana)])
    ana.refresh_from_db()

    seated = [tables.open_table(game="take6", host=ana, course=each) for each in (course, None)]

    names = [snapshots.load(table.pk).seats[0].name for table in seated]
    assert names == ["Ana Abad Ríos", "student123456"]
    assert "Abad" not in signed_in(make_user("stranger")).get("/play/take6/").text


def test_the_schools_notice_is_linked_where_a_dni_is_asked_for_and_stays_text(make_user, client):
    SiteSettings.objects.create(pk=1, privacy_notice="**Our officer** <script>", retention_months=6)
    course = courses.create(teacher=make_user("teacher", role="teacher"), name="Redes")

    for address in (f"/join/{course.code}/", "/sign-in/"):
        assert "/privacy-notice/" in client.get(address).text
    notice = client.get("/privacy-notice/").text
    assert "<strong>Our officer</strong> &lt;script&gt;" in notice
    assert "6 months" in notice


def test_retention_erases_an_archived_course_and_then_its_idle_students(make_user, monkeypatch):
    teacher, idle, current = (
        make_user("teacher", role="teacher"),
        make_user("idle"),
        make_user("on"),
    )
    old, running = (courses.create(teacher=teacher, name=name) for name in ("Old", "Running"))
    old.places.create(name="Idle", user=idle)
    running.places.create(name="Current", user=current)
    courses.change(course=old, teacher=teacher, archived=True)
    today = timezone.now()

    def left_after(days):
        monkeypatch.setattr(timezone, "now", lambda: today + timedelta(days))
        retention.enforce()
        return Course.objects.count(), User.objects.count()

    assert left_after(900) == (2, 3)
    SiteSettings.objects.create(pk=1, retention_months=2)
    assert [left_after(days) for days in (900, 960, 964)] == [(2, 3), (2, 3), (1, 2)]


def test_six_accounts_cannot_pass_their_welcome_to_a_seventh(make_user, monkeypatch):
    monkeypatch.setattr("casino.roulette.wheel.spin", lambda _seed: 1)
    now = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: now[0])
    seventh = make_user("seventh", credits=1000)
    givers = [make_user(f"giver{n}", credits=1000) for n in range(6)]

    def open_pot():
        return tables.open_table(game="roulette", host=seventh, options={"variant": "pot"})

    for giver in givers:
        table = open_pot()
        tables.join(table, giver)
        send(table.pk, giver, {"type": "bet", "amount": 1000, "on": "green"})
        send(table.pk, seventh, {"type": "bet", "amount": 1, "on": "red"})
        with pytest.raises(Refused, match="one_pot"):
            send(open_pot().pk, seventh, {"type": "bet", "amount": 1, "on": "red"})
        for _close_and_settle in range(2):
            now[0] = snapshots.load(table.pk).deadline.at
            engine.run(table.pk, [engine.Wake()])

    assert balance(seventh) == 1000 + PRIZES_A_DAY
    assert sum(map(balance, givers)) == 6000 - PRIZES_A_DAY
    assert audit.run().problems == []
