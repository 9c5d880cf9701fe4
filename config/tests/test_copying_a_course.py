"""A copy, and a file, bring all of a course but its people."""

import gzip
import json
import random
from datetime import date, timedelta

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from accounts.courses.models import Course
from casino import services as casino
from classroom.activities import services as activities
from classroom.activities.kinds import kind_of
from classroom.bank.tests.examples import EIGHT
from classroom.copies import luggage
from classroom.gradebook.services import weights
from classroom.terms.models import Term
from config.tests.security.school import School
from polls.services import planning as polls


@pytest.fixture
def school(make_user, client):
    school = School(make_user)
    by = {"course": school.course, "teacher": school.teacher}
    Term.objects.filter(pk=school.room.terms[0].pk).update(clue_overrides={"kiwi": False})
    weights.weigh(**by, kind="poll", weight=20, policy="best")
    casino.set_limits(**by, closed=False, daily_loss_cap=300)
    polls.add_question(poll=school.live_poll, teacher=school.teacher, content=EIGHT["number"])
    plan = polls.Plan(title="Later", sections=[school.section], planned_on=date(2030, 1, 7))
    polls.start_poll(**by, plan=plan, draft=True)
    school.api = f"/api/v1/courses/{school.course.pk}/"
    client.force_login(school.teacher)
    return school


def material(course):
    """All that should travel, told without ids."""
    terms = Term.objects.filter(topic__course=course).order_by("pk")
    return {
        "sections": list(course.sections.values_list("name", "listed_as")),
        "terms": list(terms.values_list("topic__name", "text", "forbidden", "clue_overrides")),
        "bank": [
            (t.name, q.stored)
            for t in course.topics.order_by("pk")
            for q in t.questions.order_by("position", "pk")
        ],
        "pictures": [(each.key, bytes(each.large)) for each in course.pictures.order_by("key")],
        "columns": [
            (
                c.title,
                c.by_hand,
                [(a.kind, [*map(str, a.sections.all())]) for a in c.activities.order_by("pk")],
            )
            for c in course.columns.order_by("pk")
        ],
        "polls": [
            (poll.podium, [(q.stored, str(q.source)) for q in poll.questions.order_by("number")])
            for poll in course.polls.order_by("pk")
        ],
        "editions": [
            (
                e.name,
                e.board,
                [(str(q.term), q.text, q.choices) for q in e.questions.order_by("pk")],
            )
            for e in course.editions.order_by("pk")
        ],
        "contests": [
            list(course.activities.order_by("pk").values_list(*shape))
            for shape in (("tournament__game", "tournament__rounds"), ("league__length",))
        ],
        "teams": str(course.team_sizes),
        "weights": set(course.weightings.values_list("kind", "weight", "policy")),
        "casino": (course.casino_limits.daily_loss_cap, str(course.casino_closed_hours.get())),
    }


def counts():
    apart = ("Tally", "Session")
    return {m: m._base_manager.count() for m in apps.get_models() if m.__name__ not in apart}


def take_in(client, content, **more):
    file = SimpleUploadedFile("theirs.recreo", content)
    return client.post("/api/v1/courses/import/", {"file": file, **more})


def rewritten(content, change):
    whole = json.loads(gzip.decompress(content))
    change(whole)
    return gzip.compress(json.dumps(whole, separators=(",", ":")).encode())


def test_a_copy_has_the_material_and_drafts_and_nobody(school, client):
    reply = client.post(f"{school.api}copy/", {"name": "Next", "weeks": 52}, "application/json")

    copy = Course.objects.get(pk=reply.json()["id"])
    assert (reply.status_code, copy.name, copy.teachers.get()) == (201, "Next", school.teacher)
    assert material(copy) == material(school.course)
    assert all(material(copy).values())
    next_year = timezone.localdate() + timedelta(weeks=52)
    assert set(copy.activities.values_list("state", "planned_on")) == {
        ("draft", day) for day in (None, next_year, date(2031, 1, 6))
    }
    assert not any([copy.places.exists(), copy.posts.exists(), copy.columns.exclude(rulings=None)])
    assert not copy.topics.exclude(is_open=False, open_for=None).exists()
    assert not copy.editions.filter(questions__term__topic__course=school.course).exists()


def test_every_draft_of_a_copy_can_be_edited_and_opened(school, client):
    copy = Course.objects.get(
        pk=client.post(f"{school.api}copy/", {"name": "Next"}, "application/json").json()["id"]
    )
    for number in range(4):
        copy.places.create(name=f"Student {number}", group=number % 2)

    for draft in copy.activities.all():
        assert client.get(kind_of(draft.kind).url(draft)).status_code == 200
        activities.open_draft(activity=draft, teacher=school.teacher)

    played = school.quiz.terms.count()
    assert copy.quizzes.earliest("pk").terms.filter(source__topic__course=copy).count() >= played


def test_a_colleague_gets_the_same_from_the_file_which_names_nobody(school, client):
    content = client.get(f"{school.api}export/", HTTP_ACCEPT="application/octet-stream").content
    colleague = Client()
    colleague.force_login(school.other_teacher)

    theirs = Course.objects.get(pk=take_in(colleague, content).json()["id"])

    assert material(theirs) == material(school.course)
    assert theirs.teachers.get() == school.other_teacher
    for private in (school.classmate.national_id, school.classmate.email, school.course.code):
        assert private.encode() not in gzip.decompress(content)


def _set(*path):
    def change(whole):
        for step in path[:-2]:
            whole = whole[step]
        whole[path[-2]] = path[-1]

    return lambda content: rewritten(content, change)


DAMAGE = {
    "not a course": [lambda _: b"name,DNI", lambda _: gzip.compress(b"{}")],
    "cut short": [lambda file: file[:-9], lambda file: file[:900] + b"?" + file[901:]],
    "larger than 30 MB": [lambda file: file + bytes(30 * 2**20)],
    "unpacks to more": [lambda _: gzip.compress(b'{"recreo_course":' + bytes(61 * 2**20), 1)],
    "2000000 values": [lambda _: gzip.compress(b'{"recreo_course":' + b"," * 2_000_001, 1)],
    "newer Recreo": [_set("recreo_course", 2), _set("parts", "chess", {})],
    "length <= 200": [_set("parts", "terms", "terms", 0, "text", "x" * 201)],
    "U+0000": [_set("parts", "terms", "terms", 0, "text", "a\0")],
    "Write the question": [_set("parts", "bank", "questions", 0, "content", "text", "")],
    "not a whole picture": [_set("parts", "bank", "pictures", 0, "large", "AAAA")],
    "picture is not in this course": [_set("parts", "bank", "pictures", [])],
    "do not fit together": [
        _set("parts", "terms", "terms", 0, "topic", 0),
        _set("parts", "quiz", {}),
        _set("parts", "course", "sections", [{"id": 1, "name": "A"}, {"id": 2, "name": "A"}]),
        _set("parts", "activities", "columns", 0, "kind", "chess"),
    ],
}


@pytest.mark.slow
def test_a_damaged_or_oversized_file_is_refused_with_its_cause_and_changes_nothing(school, client):
    content, before = luggage.written(school.course), counts()

    for cause, ways in DAMAGE.items():
        for damage in ways:
            reply = take_in(client, damage(content))
            assert (reply.status_code, cause in reply.json()["detail"]) == (400, True), reply.json()

    assert counts() == before


@pytest.mark.slow
def test_no_wrong_value_in_a_file_crashes_the_import(school, client, monkeypatch):
    monkeypatch.setattr("accounts.limits.Limit.spend", lambda *_: None)
    content, chance = luggage.written(school.course), random.Random(1)

    def spoil(part):
        key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if isinstance(part[key], dict | list) and part[key] and chance.random() < 0.9:
            spoil(part[key])
        else:
            part[key] = chance.choice([None, -1, 2**70, "", "9999-12-31", [], {}, True])

    files = (rewritten(content, lambda whole: spoil(whole["parts"])) for _ in range(120))
    assert {take_in(client, file, weeks=52).status_code for file in files} == {201, 400}
