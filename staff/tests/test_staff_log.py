import html
import re
import unicodedata
from datetime import UTC, datetime, time

import pyotp
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import services, two_factor
from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation import log
from accounts.moderation.models import Act

LOG = "/admin/moderation/act/"


@pytest.fixture
def desk(head, browser_of):
    return browser_of(head)


@pytest.fixture
def course(ana):
    User.objects.filter(pk=ana.pk).update(display_name="Ana Núñez")
    course = Course.objects.create(name="Redes")
    course.places.create(pk=71, name="Núñez Sol, Ana", user=ana)
    course.places.create(pk=72, name="Íñigo <b>Ruiz</b>")
    return course


def found(desk, page, sought):
    return list(desk.get(page, {"q": sought}).context["cl"].result_list)


@pytest.mark.parametrize(
    ("action", "data", "shown"),
    [
        ("accounts.role", {"after": "admin", "before": "student"}, "Before: Student; After: Admin"),
        ("course.award", {"places": {72: 50}}, "Students: Íñigo <b>Ruiz</b> → +50"),
        ("course.award", {"places": {99: 50}}, "Students: Student 99 → +50"),
        ("course.change", {"archived": True}, "Archived: Yes"),
        ("place.change", {"fields": ["born", "national_id"]}, "Fields: Date of birth, ID"),
        ("marks.policy", {"before": "mean", "after": "best"}, "After: The best"),
        ("marks.close", {"present": 30, "absent": 2}, "Present: 30; Absent: 2"),
        ("admin.change", {"changes": [{"changed": {"fields": ["Price"]}}]}, "Fields: Price"),
        ("casino.close_hours", {"weekdays": [0], "start": time(9)}, "Days: Monday; From: 09:00<"),
        (
            "moderation.mute",
            {"sanction": 4, "kind": "mute", "until": datetime(2030, 6, 15, 12, tzinfo=UTC)},
            ">Sanction: Muted; Until: 15 Jun 2030",
        ),
        ("course.change", {"not_yet_worded": 3}, "Not yet worded: 3"),
    ],
)
def test_details_are_in_words(desk, head, course, action, data, shown):
    act = log.record(actor=head, action=action, course=course, data=data)

    listed, page = desk.get(LOG).text, desk.get(f"{LOG}{act.pk}/change/").text

    assert shown in html.unescape(listed)
    assert shown.split("; ")[0].strip(">") in html.unescape(page)
    assert "<b>Ruiz" not in listed + page


def test_the_log_is_searched_by_anybody_whom_a_line_names(desk, head, ana, course):
    def record(action, actor=head, **more):
        return log.record(actor=actor, action=action, course=course, **more)

    hers = [
        record("place.use_slip", actor=ana),
        record("accounts.unlock", subject=f"user:{ana.pk}"),
        record("place.change", subject="place:71"),
        record("course.award", data={"places": {71: 5, 72: 5}}),
        record("claim.turn_down", data={"users": [ana.pk]}),
    ]
    his = record("place.change", subject="place:72", reason="Cambió de grupo")

    assert found(desk, LOG, "nunez, ANA") == hers[::-1]
    assert found(desk, LOG, "inigo") == [his, hers[3]]
    assert found(desk, LOG, "cambio") == [his]
    assert len(found(desk, LOG, "redes")) == 6
    assert found(desk, LOG, ",") == []
    assert re.search(r"Ana Núñez \(<a [^>]+>ana</a>\)", desk.get(LOG).text)


def test_names_cost_the_same_queries_for_any_number_of_lines(desk, head, course):
    def queries(lines):
        for number in range(lines):
            data = {"users": [number], "places": [number]}
            log.record(actor=head, action="place.change", subject=f"place:{number}", data=data)
        with CaptureQueriesContext(connection) as made:
            desk.get(LOG)
        return len(made)

    queries(1)
    assert queries(1) == queries(20)


@pytest.mark.parametrize(
    ("name", "sought"),
    [
        ("Íñigo Núñez", "nunez INIGO"),
        ("Inigo Nunez", "NÚÑEZ"),
        (unicodedata.normalize("NFD", "Núñez"), "nunez"),
        ("ÉLODIE Lebœuf", "elodie leboeuf"),
        ("Łukasz Weiß", "lukasz weiss"),
        ("Jens Weiss", "weiß"),
        ("ДАРЬЯ", "дарья"),
        ("王小明", "小明"),
        ("J. (Pepe) O'Neill\\", "(pepe) o'neill\\"),
    ],
)
@pytest.mark.parametrize("page", ["accounts/user", "ledger/transfer"])
def test_people_are_found_whatever_the_accents(desk, ana, troll, page, name, sought):
    User.objects.filter(pk=ana.pk).update(display_name=name)

    [row] = found(desk, f"/admin/{page}/", sought)

    assert row == ana or row.legs.filter(account__user=ana).exists()


@pytest.mark.parametrize("sought", [".*", "[a-z]", "a" * 5000, "nunes"])
def test_what_is_sought_is_only_text(desk, course, sought):
    assert found(desk, "/admin/accounts/user/", sought) == []


def test_changes_to_ones_own_way_in_are_logged_for_staff_alone(head, ana, browser_of):
    for user in (head, ana):
        services.set_password(user=user, password="a quite new password")
    secret = two_factor.new_secret()
    two_factor.turn_on(user=head, secret=secret, code=pyotp.TOTP(secret).now())
    browser_of(head).post(
        "/account/security/two-factor/off/", {"current_password": "a quite new password"}
    )

    assert [(act.actor, str(act)) for act in Act.objects.order_by("pk")] == [
        (head, "Changed their own password"),
        (head, "Turned on their own two-factor sign-in"),
        (head, "Turned off their own two-factor sign-in"),
    ]
